package dev.tussle;

import java.util.Set;

/**
 * The hits of a map that must be reported. A {@code hurt} or a {@code damaged} that its filters do not match may be left
 * out, unless a task caused it, it has the note {@code immunity}, or the core {@linkplain Reply#remembersVictim
 * remembers} its victim. Nor may a {@code damaged} that takes all the health that is left.
 */
public final class Interest {
    // Gson sets these.
    private int revision;
    private Filters hurt = Filters.EVERY;
    private Filters damaged = Filters.EVERY;
    private String gaugeTag = "";

    private Interest() {}

    /** It holds until a {@linkplain Reply#revision reply} has another. */
    public int revision() {
        return revision;
    }

    public Filters hurt() {
        return hurt;
    }

    public Filters damaged() {
        return damaged;
    }

    /** Every {@code damaged} of a victim with a tag that starts so must be reported. */
    public String gaugeTag() {
        return gaugeTag;
    }

    /** An event matches if any of these does. The first two sets are about the victim. */
    public record Filters(
            boolean every, Set<String> kinds, Set<String> tags, Set<String> attackerKinds, Set<String> attackerTags) {
        private static final Filters EVERY = new Filters(true, Set.of(), Set.of(), Set.of(), Set.of());

        /** These copies are the quickest to search. */
        public Filters {
            kinds = Set.copyOf(kinds);
            tags = Set.copyOf(tags);
            attackerKinds = Set.copyOf(attackerKinds);
            attackerTags = Set.copyOf(attackerTags);
        }
    }
}

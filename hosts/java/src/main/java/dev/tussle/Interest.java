package dev.tussle;

import java.util.Set;

/**
 * The hits of a map that must be reported. A {@code hurt} or a {@code damaged} that its filters do not match may be left
 * out, unless a task caused it, it has the note {@code immunity}, or the core {@linkplain Reply.Verdict#remembersVictim
 * remembers} its victim. Nor may a {@code damaged} that takes all the health that is left.
 *
 * @param revision it holds until a {@linkplain Reply.Verdict#revision reply} has another
 * @param gaugeTag every {@code damaged} of a victim with a tag that starts so must be reported
 */
public record Interest(int revision, Filters hurt, Filters damaged, String gaugeTag) {
    /** An event matches if any of these does. The first two sets are about the victim. */
    public record Filters(
            boolean every, Set<String> kinds, Set<String> tags, Set<String> attackerKinds, Set<String> attackerTags) {}
}

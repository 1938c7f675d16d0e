package dev.tussle.adapter;

import dev.tussle.Details;
import dev.tussle.EventKind;
import dev.tussle.Interest;
import dev.tussle.Reply;
import dev.tussle.Worlds;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the core has said that one map needs: which hits to report, and what to send with them. */
final class Attention<W, E> {
    private static final List<EventKind> PARTIAL =
            List.of(EventKind.HURT, EventKind.DAMAGED, EventKind.HEAL, EventKind.HEALED);

    private static final int VICTIM_SLOTS = 1024;

    private final Host<W, E> host;
    private final Game<W, E> game;

    /** In the order of {@link #PARTIAL}. A thread that sees older ones is only asked again. */
    private final Details[] details = new Details[PARTIAL.size()];

    /** Until which tick the core remembers any victim whose id has this hash. A clash costs only a report. */
    private final long[] rememberedUntil = new long[VICTIM_SLOTS];

    private volatile long anyRememberedUntil;

    /** Null until the first reply. */
    private volatile @Nullable Interest interest;

    Attention(Host<W, E> host) {
        this.host = host;
        this.game = host.game;
        Arrays.fill(details, Details.OUTLINE);
    }

    /** What to send at first with an event of this sort. */
    Details details(EventKind kind) {
        int place = PARTIAL.indexOf(kind);
        return place < 0 ? Details.OUTLINE : details[place];
    }

    /** Whole events are asked for only now and then, so they are never sent unasked. */
    void noteNeeds(EventKind kind, Reply needs) {
        int place = PARTIAL.indexOf(kind);
        if (place >= 0 && !needs.details().isWhole()) {
            details[place] = needs.details();
        }
    }

    void noteVerdict(Reply verdict, @Nullable E victim, Worlds worlds, String world) {
        if (verdict.remembersVictim() && victim != null) {
            long until = host.now() + Worlds.REMEMBERED_TICKS + 2;
            rememberedUntil[slot(victim)] = until;
            anyRememberedUntil = until;
        }
        Interest known = interest;
        if (verdict.revision() != 0 && (known == null || known.revision() != verdict.revision())) {
            interest = worlds.interest(world);
        }
    }

    /** Whether a {@code hurt} with no note of immunity need not be reported. */
    boolean ignoresHurt(E victim, @Nullable E attacker) {
        Interest known = interest;
        return known != null && !matches(known.hurt(), victim, attacker) && isOrdinary(victim);
    }

    boolean ignoresDamaged(E victim, @Nullable E attacker, double amount) {
        Interest known = interest;
        if (known == null || known.damaged().every() || amount >= game.health(victim) || !isOrdinary(victim)) {
            return false;
        }
        Interest.Filters filters = known.damaged();
        Collection<String> tags = game.tags(victim);
        return !isOfKind(victim, filters.kinds())
                && (tags.isEmpty()
                        || tags.stream()
                                .noneMatch(tag -> filters.tags().contains(tag) || tag.startsWith(known.gaugeTag())))
                && !matchesAttacker(filters, attacker);
    }

    private boolean isOrdinary(E victim) {
        long now = host.now();
        return !host.isInTask() && (now >= anyRememberedUntil || now >= rememberedUntil[slot(victim)]);
    }

    private boolean matches(Interest.Filters filters, E victim, @Nullable E attacker) {
        return filters.every()
                || isOfKind(victim, filters.kinds())
                || matchesAttacker(filters, attacker)
                || hasTag(victim, filters.tags());
    }

    private boolean matchesAttacker(Interest.Filters filters, @Nullable E attacker) {
        return attacker != null
                && (isOfKind(attacker, filters.attackerKinds()) || hasTag(attacker, filters.attackerTags()));
    }

    private boolean isOfKind(E entity, Set<String> kinds) {
        return !kinds.isEmpty() && kinds.contains(game.kind(entity));
    }

    private boolean hasTag(E entity, Set<String> tags) {
        Collection<String> own = tags.isEmpty() ? List.of() : game.tags(entity);
        return !own.isEmpty() && own.stream().anyMatch(tags::contains);
    }

    private int slot(E victim) {
        return game.id(victim).hashCode() & (VICTIM_SLOTS - 1);
    }
}

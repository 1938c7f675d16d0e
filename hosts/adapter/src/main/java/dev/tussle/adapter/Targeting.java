package dev.tussle.adapter;

import dev.tussle.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Picks targets for the mobs that have been given {@link Enemies}, and vetoes the game's own choices. */
final class Targeting<W, E> {
    private static final int SEARCH_TICKS = 10;

    /** A search gives up after this many enemies that are out of sight. */
    private static final int MAX_SIGHT_LINES = 32;

    /** A mob lets go of a target that it has picked at this many times its follow range. */
    private static final double CHASE = 2;

    private final Host<W, E> host;
    private final Game<W, E> game;
    private final Actions<W, E> actions;
    private final Map<UUID, Hunter<E>> hunters = new ConcurrentHashMap<>();

    /** The mob that is being given a target, of which a game may tell as if it were its own choice. */
    private volatile @Nullable E aiming;

    Targeting(Host<W, E> host, Actions<W, E> actions) {
        this.host = host;
        this.game = host.game;
        this.actions = actions;
    }

    /** Any thread may call this. The mob's target is changed at a later tick. */
    void add(E mob, Enemies enemies) {
        hunters.put(game.id(mob), new Hunter<>(mob, enemies));
    }

    /** Gives a mob other enemies, and takes away a target that it now spares. */
    void replace(E mob, Enemies enemies) {
        Hunter<E> hunter = new Hunter<>(mob, enemies);
        Hunter<E> before = hunters.put(game.id(mob), hunter);
        E target = game.target(mob);
        if (target == null) {
            return;
        }
        boolean wasPicked = before != null && game.id(target).equals(before.picked);
        boolean isWanted = enemies.turnsOnAttackers() || enemies.rank(target, game) != Enemies.NO_RANK;
        if (enemies.spares(target, game) || (wasPicked && !isWanted)) {
            aim(hunter, null);
        } else if (wasPicked) {
            hunter.picked = before.picked;
        }
    }

    void forget(E mob) {
        if (!hunters.isEmpty()) {
            hunters.remove(game.id(mob));
        }
    }

    /** A rule has chosen its target, which it keeps whoever that is. */
    void noteOrder(E mob) {
        Hunter<E> hunter = of(mob);
        if (hunter != null) {
            hunter.picked = null;
        }
    }

    /** Whether the game may make this choice of its own. */
    boolean allows(E mob, E target) {
        if (mob.equals(aiming)) {
            return true;
        }
        Hunter<E> hunter = of(mob);
        return hunter == null
                ? !host.areAllies(mob, target)
                : hunter.enemies.keepsTheGamesChoice() && mayAttack(hunter, target);
    }

    boolean isEnemy(E mob, E target) {
        Hunter<E> hunter = of(mob);
        return hunter != null && hunter.enemies.rank(target, game) != Enemies.NO_RANK && mayAttack(hunter, target);
    }

    boolean canSee(E mob, E other) {
        W world = game.world(mob);
        return world != null && host.places.walls.isClear(world, eyes(mob), eyes(other));
    }

    boolean turnsOnAttackers(E mob) {
        Hunter<E> hunter = of(mob);
        return hunter != null && hunter.enemies.turnsOnAttackers();
    }

    void noteHit(E victim, @Nullable E attacker) {
        Hunter<E> hunter = attacker == null ? null : of(victim);
        if (hunter != null && hunter.enemies.turnsOnAttackers()) {
            hunter.attacker = game.id(attacker);
        }
    }

    /** Call it before the tick's effects, so that a rule's answer to a hit has the last word. */
    void tick(long now) {
        if (hunters.isEmpty()) {
            return;
        }
        hunters.forEach((id, hunter) -> {
            if (hunter.attacker != null) {
                host.attempt("turning on an attacker", () -> retaliate(hunter));
            } else if ((now + id.hashCode()) % SEARCH_TICKS == 0) {
                host.attempt("picking an enemy", () -> search(hunter));
            }
        });
    }

    private @Nullable Hunter<E> of(E mob) {
        return hunters.isEmpty() ? null : hunters.get(game.id(mob));
    }

    private void retaliate(Hunter<E> hunter) {
        E attacker = game.find(hunter.attacker);
        hunter.attacker = null;
        if (attacker != null && isBeside(hunter.mob, attacker) && mayAttack(hunter, attacker)) {
            aim(hunter, attacker);
        } else {
            search(hunter);
        }
    }

    private void search(Hunter<E> hunter) {
        E mob = hunter.mob;
        W world = game.world(mob);
        if (world == null || host.map(world) == null || game.find(game.id(mob)) == null) {
            hunters.remove(game.id(mob), hunter);
            return;
        }
        E target = game.target(mob);
        boolean isPicked = target != null && game.id(target).equals(hunter.picked);
        boolean isGood = target != null && isBeside(mob, target) && (!isPicked || mayAttack(hunter, target));
        double distance = isGood ? game.position(mob).distance(game.position(target)) : Double.POSITIVE_INFINITY;
        double range = game.followRange(mob);
        if (distance <= range) {
            return;
        }
        E enemy = hunter.enemies.seeksPlayers() ? nearestEnemy(hunter, world, range) : null;
        if (enemy != null || (target != null && (!isGood || (isPicked && distance > CHASE * range)))) {
            aim(hunter, enemy);
        }
    }

    private @Nullable E nearestEnemy(Hunter<E> hunter, W world, double range) {
        Vector at = game.position(hunter.mob);
        Collection<? extends E> near =
                hunter.enemies.seeksOthers() ? game.near(world, at, range) : game.nearbyPlayers(hunter.mob, range);
        List<Candidate<E>> candidates = new ArrayList<>();
        for (E other : near) {
            int rank = hunter.enemies.rank(other, game);
            if (rank != Enemies.NO_RANK) {
                candidates.add(new Candidate<>(other, rank, at.distance(game.position(other))));
            }
        }
        return candidates.stream()
                .filter(candidate -> candidate.distance <= range && mayAttack(hunter, candidate.entity))
                .sorted(Comparator.<Candidate<E>>comparingInt(Candidate::rank).thenComparingDouble(Candidate::distance))
                .limit(MAX_SIGHT_LINES)
                .map(Candidate::entity)
                .filter(other -> canSee(hunter.mob, other))
                .findFirst()
                .orElse(null);
    }

    /** Whether the other is alive, and in the mob's world. */
    private boolean isBeside(E mob, E other) {
        W world = game.world(other);
        return world != null
                && world.equals(game.world(mob))
                && game.isLiving(other)
                && game.health(other) > 0
                && game.find(game.id(other)) != null;
    }

    private boolean mayAttack(Hunter<E> hunter, E other) {
        return !other.equals(hunter.mob)
                && game.isLiving(other)
                && game.canBeAttacked(other)
                && !hunter.enemies.spares(other, game)
                && !host.areAllies(hunter.mob, other);
    }

    private Vector eyes(E entity) {
        return game.position(entity).plus(new Vector(0, game.eyeHeight(entity), 0));
    }

    private void aim(Hunter<E> hunter, @Nullable E target) {
        hunter.picked = target == null ? null : game.id(target);
        aiming = hunter.mob;
        try {
            actions.aim(hunter.mob, target);
        } finally {
            aiming = null;
        }
    }

    private record Candidate<E>(E entity, int rank, double distance) {}

    private static final class Hunter<E> {
        final E mob;
        final Enemies enemies;

        /** The target that was last picked for it here. */
        @Nullable
        UUID picked;

        /** Who has hurt it since the last tick. */
        volatile @Nullable UUID attacker;

        Hunter(E mob, Enemies enemies) {
            this.mob = mob;
            this.enemies = enemies;
        }
    }
}

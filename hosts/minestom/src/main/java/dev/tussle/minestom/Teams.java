package dev.tussle.minestom;

import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.network.packet.server.play.TeamsPacket.CollisionRule;
import net.minestom.server.scoreboard.Team;
import net.minestom.server.scoreboard.TeamManager;
import org.jspecify.annotations.Nullable;

/** The properties {@code team} and {@code collides}. In Minestom only clients push, and only a team can tell them not to. */
final class Teams {
    /** Rules are not told of this one. */
    private static final String NO_COLLISION = "tussle:no_collision";

    private Teams() {}

    static @Nullable String name(LivingEntity entity) {
        Team team = entity.getTeam();
        return team == null || team.getTeamName().equals(NO_COLLISION) ? null : team.getTeamName();
    }

    /** An empty name takes it out of its team. */
    static void join(LivingEntity entity, String name) {
        if (!name.isEmpty() || name(entity) != null) {
            entity.setTeam(name.isEmpty() ? null : named(name));
        }
    }

    /** For an entity that is in no other team. */
    static void setCollides(LivingEntity entity, boolean collides) {
        Team team = collides ? null : named(NO_COLLISION);
        if (team != null && team.getCollisionRule() != CollisionRule.NEVER) {
            team.updateCollisionRule(CollisionRule.NEVER);
        }
        entity.setTeam(team);
    }

    /** Minestom would keep a mob that is gone among the members for ever. */
    static void forget(LivingEntity entity) {
        if (name(entity) == null) {
            entity.setTeam(null);
        }
    }

    private static Team named(String name) {
        TeamManager teams = MinecraftServer.getTeamManager();
        return teams.exists(name) ? teams.getTeam(name) : teams.createTeam(name);
    }
}

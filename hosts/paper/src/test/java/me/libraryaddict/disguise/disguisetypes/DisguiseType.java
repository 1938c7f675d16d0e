package me.libraryaddict.disguise.disguisetypes;

import org.bukkit.entity.EntityType;

public record DisguiseType(EntityType kind) {
    public static DisguiseType getType(EntityType kind) {
        return new DisguiseType(kind);
    }
}

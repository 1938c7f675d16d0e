package me.libraryaddict.disguise.disguisetypes;

import org.bukkit.entity.EntityType;

public final class PlayerDisguise implements Disguise {
    public final String skin;
    public boolean showsMobsName;
    public boolean showsName = true;

    public PlayerDisguise(String skin) {
        this.skin = skin;
    }

    public void setDynamicName(boolean isDynamic) {
        showsMobsName = isDynamic;
    }

    public void setNameVisible(boolean isVisible) {
        showsName = isVisible;
    }

    @Override
    public DisguiseType type() {
        return new DisguiseType(EntityType.PLAYER);
    }
}

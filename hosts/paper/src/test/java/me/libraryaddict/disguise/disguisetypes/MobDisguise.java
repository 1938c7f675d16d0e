package me.libraryaddict.disguise.disguisetypes;

import java.util.ArrayList;

public record MobDisguise(DisguiseType type, FlagWatcher getWatcher) implements Disguise {
    public MobDisguise(DisguiseType type) {
        this(type, new FlagWatcher(new ArrayList<>()));
    }
}

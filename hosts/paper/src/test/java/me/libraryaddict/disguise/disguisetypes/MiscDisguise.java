package me.libraryaddict.disguise.disguisetypes;

import java.util.ArrayList;

public record MiscDisguise(DisguiseType type, FlagWatcher getWatcher) implements Disguise {
    public MiscDisguise(DisguiseType type) {
        this(type, new FlagWatcher(new ArrayList<>()));
    }
}

package me.libraryaddict.disguise.disguisetypes;

public interface Disguise {
    DisguiseType type();
}

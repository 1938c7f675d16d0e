package me.libraryaddict.disguise.disguisetypes;

public record MobDisguise(DisguiseType type) implements Disguise {}

package me.libraryaddict.disguise.disguisetypes;

public record MiscDisguise(DisguiseType type) implements Disguise {}

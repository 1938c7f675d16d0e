package dev.tussle;

/** Where in the game's calculation an amount goes. */
public enum Stage {
    /** Before armour and other reductions. */
    BASE,
    /** After them: exactly this much health is lost or gained. */
    FINAL
}

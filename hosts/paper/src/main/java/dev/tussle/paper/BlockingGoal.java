package dev.tussle.paper;

import com.destroystokyo.paper.entity.ai.Goal;
import com.destroystokyo.paper.entity.ai.GoalKey;
import com.destroystokyo.paper.entity.ai.GoalType;
import java.util.EnumSet;
import org.bukkit.entity.Mob;

/**
 * Does nothing, and so keeps every less urgent goal of its type from running. Removing the game's goals would not do: a
 * skeleton adds its own again whenever its equipment changes. Each has one type, as the game stops a whole goal when one of
 * its types is off, which jumping is in a boat.
 */
record BlockingGoal(GoalKey<Mob> key, GoalType type) implements Goal<Mob> {
    @Override
    public boolean shouldActivate() {
        return true;
    }

    @Override
    public GoalKey<Mob> getKey() {
        return key;
    }

    @Override
    public EnumSet<GoalType> getTypes() {
        return EnumSet.of(type);
    }
}

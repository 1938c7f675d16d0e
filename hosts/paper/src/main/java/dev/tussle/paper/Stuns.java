package dev.tussle.paper;

import com.destroystokyo.paper.entity.ai.GoalKey;
import com.destroystokyo.paper.entity.ai.GoalType;
import java.util.EnumSet;
import java.util.List;
import org.bukkit.Bukkit;
import org.bukkit.NamespacedKey;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.attribute.AttributeModifier;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;

/**
 * Holds a stunned entity still, with transient modifiers and goals. The game saves neither, so a crash leaves no trace.
 * It would save {@code setAI} and {@code setAware}.
 */
final class Stuns {
    private static final NamespacedKey KEY = SavedData.key("stun");
    private static final GoalKey<Mob> GOAL = GoalKey.of(Mob.class, KEY);
    private static final int PRIORITY = GivenGoals.PRIORITY - 1;

    private Stuns() {}

    static void set(LivingEntity entity, boolean isStunned) {
        for (Attribute speed : List.of(Attribute.MOVEMENT_SPEED, Attribute.FLYING_SPEED, Attribute.JUMP_STRENGTH)) {
            AttributeInstance attribute = entity.getAttribute(speed);
            if (attribute != null) {
                attribute.removeModifier(KEY);
                if (isStunned) {
                    attribute.addTransientModifier(
                            new AttributeModifier(KEY, -1, AttributeModifier.Operation.MULTIPLY_SCALAR_1));
                }
            }
        }
        if (entity instanceof Mob mob) {
            Bukkit.getMobGoals().removeGoal(mob, GOAL);
            if (isStunned) {
                for (GoalType type : EnumSet.complementOf(EnumSet.of(GoalType.TARGET))) {
                    Bukkit.getMobGoals().addGoal(mob, PRIORITY, new BlockingGoal(GOAL, type));
                }
                mob.getPathfinder().stopPathfinding();
            }
        }
    }
}

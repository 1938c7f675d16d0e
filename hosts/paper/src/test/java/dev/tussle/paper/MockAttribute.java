package dev.tussle.paper;

import java.util.Map;
import net.kyori.adventure.key.Key;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeModifier;
import org.bukkit.attribute.AttributeModifier.Operation;
import org.bukkit.entity.LivingEntity;
import org.mockbukkit.mockbukkit.attribute.AttributeInstanceMock;
import org.mockbukkit.mockbukkit.entity.LivingEntityMock;

/** An attribute with the methods that the MockBukkit for 1.21.4 leaves unimplemented. */
final class MockAttribute extends AttributeInstanceMock {
    MockAttribute(Attribute attribute, double value) {
        super(attribute, value);
    }

    /** Puts one of these in place of each of an entity's own. */
    static void complete(LivingEntity entity) {
        all(entity).replaceAll((attribute, own) -> new MockAttribute(attribute, own.getBaseValue()));
    }

    @SuppressWarnings("unchecked")
    static Map<Attribute, AttributeInstanceMock> all(LivingEntity entity) {
        try {
            var field = LivingEntityMock.class.getDeclaredField("attributes");
            field.setAccessible(true);
            return (Map<Attribute, AttributeInstanceMock>) field.get(entity);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("attributes", failure);
        }
    }

    @Override
    public AttributeModifier getModifier(Key key) {
        return getModifiers().stream()
                .filter(it -> it.getKey().equals(key))
                .findAny()
                .orElse(null);
    }

    @Override
    public void removeModifier(Key key) {
        if (getModifier(key) != null) {
            removeModifier(getModifier(key));
        }
    }

    /** The plugin uses no other operation. */
    @Override
    public double getValue() {
        double sum = getBaseValue();
        double factor = 1;
        for (AttributeModifier modifier : getModifiers()) {
            sum += modifier.getOperation() == Operation.ADD_NUMBER ? modifier.getAmount() : 0;
            factor *= modifier.getOperation() == Operation.MULTIPLY_SCALAR_1 ? 1 + modifier.getAmount() : 1;
        }
        return sum * factor;
    }

    @Override
    public void addTransientModifier(AttributeModifier modifier) {
        addModifier(modifier);
    }
}

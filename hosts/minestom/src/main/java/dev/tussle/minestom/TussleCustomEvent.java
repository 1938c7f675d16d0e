package dev.tussle.minestom;

import dev.tussle.server.CustomEvent;
import net.minestom.server.entity.Entity;
import net.minestom.server.event.trait.InstanceEvent;
import net.minestom.server.instance.Instance;

/** A module has sent a custom event, such as {@code bingo:won}. */
public record TussleCustomEvent(CustomEvent<Instance, Entity> custom) implements InstanceEvent {
    @Override
    public Instance getInstance() {
        return custom.world();
    }
}

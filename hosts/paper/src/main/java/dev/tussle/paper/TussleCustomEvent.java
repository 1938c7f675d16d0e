package dev.tussle.paper;

import dev.tussle.server.CustomEvent;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.event.Event;
import org.bukkit.event.HandlerList;

/** A module has sent a custom event, such as {@code bingo:won}. */
public final class TussleCustomEvent extends Event {
    private static final HandlerList HANDLERS = new HandlerList();

    private final CustomEvent<World, Entity> custom;

    TussleCustomEvent(CustomEvent<World, Entity> custom) {
        this.custom = custom;
    }

    public static HandlerList getHandlerList() {
        return HANDLERS;
    }

    public CustomEvent<World, Entity> custom() {
        return custom;
    }

    @Override
    public HandlerList getHandlers() {
        return HANDLERS;
    }
}

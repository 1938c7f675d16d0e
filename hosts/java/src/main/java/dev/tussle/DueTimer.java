package dev.tussle;

import org.jspecify.annotations.Nullable;

/**
 * A timer that has come due. It is reported again until its {@link #event} is sent. If the owner cannot be found, send
 * a {@code REMOVE} for it instead.
 *
 * @param owner null if the map owns it
 * @param radius how far around the owner to list entities in {@link Event#nearby}, or 0 for none
 */
public record DueTimer(String module, String name, @Nullable EntityId owner, double radius) {
    /** The event that answers this timer, given a fresh snapshot of its owner. */
    public Event event(@Nullable Entity snapshot) {
        Event event = Event.about(EventKind.TIMER, snapshot);
        event.module = module;
        event.name = name;
        return event;
    }
}

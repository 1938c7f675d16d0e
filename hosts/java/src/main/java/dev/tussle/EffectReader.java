// Made by `cargo vocabulary`. Do not edit.
// spotless:off
package dev.tussle;

final class EffectReader {
    private EffectReader() {}

    static Effect read(TaskReader in) {
        return switch (in.count()) {
            case 0 -> new Effect.Message(in.flag() ? in.id() : null, in.string(), in.text());
            case 1 -> new Effect.FloatingText(in.text(), in.vector(), in.vector(), in.number(), in.number(), in.count(), in.number(), in.flag() ? in.id() : null);
            case 2 -> new Effect.Damage(in.id(), in.number(), in.stage(), in.string(), in.flag() ? in.id() : null, in.cause());
            case 3 -> new Effect.Heal(in.id(), in.number(), in.cause());
            case 4 -> new Effect.SetAttribute(in.id(), in.string(), in.number());
            case 6 -> new Effect.SetHealth(in.id(), in.number(), in.cause());
            case 7 -> new Effect.SetName(in.id(), in.flag() ? in.text() : null);
            case 8 -> new Effect.AddTag(in.id(), in.string());
            case 9 -> new Effect.RemoveTag(in.id(), in.string());
            case 10 -> new Effect.Status(in.id(), in.string(), in.count(), in.count());
            case 11 -> new Effect.Ignite(in.id(), in.count());
            case 12 -> new Effect.Knockback(in.id(), in.vector());
            case 13 -> new Effect.SetVelocity(in.id(), in.vector());
            case 14 -> new Effect.Reaction(in.id(), in.string(), in.flag() ? in.string() : null, in.flag() ? in.string() : null);
            case 15 -> new Effect.SetTarget(in.id(), in.flag() ? in.id() : null);
            case 16 -> new Effect.Summon(in.string(), in.vector(), in.flag() ? in.id() : null, in.flag() ? in.id() : null, in.cause());
            case 17 -> new Effect.Launch(in.string(), in.vector(), in.vector(), in.flag() ? in.id() : null, in.cause());
            case 18 -> new Effect.Explosion(in.vector(), in.number(), in.flag(), in.flag(), in.flag() ? in.id() : null, in.cause());
            case 19 -> new Effect.Remove(in.id(), in.cause());
            case 20 -> new Effect.Teleport(in.id(), in.vector());
            case 24 -> new Effect.Sound(in.string(), in.vector(), in.number(), in.number(), in.flag() ? in.id() : null);
            case 25 -> new Effect.Particle(in.string(), in.vector(), in.count(), in.number());
            case 26 -> new Effect.BossBar(in.string(), in.flag() ? in.id() : null, in.text(), in.number(), in.string());
            case 27 -> new Effect.HideBossBar(in.string(), in.flag() ? in.id() : null);
            case 29 -> new Effect.OpenContainer(in.string(), in.id(), in.text(), in.count());
            case 30 -> new Effect.DiscardContainer(in.string());
            case 31 -> new Effect.GameRule(in.string(), in.flag() ? in.string() : null);
            case 32 -> new Effect.ConsoleCommand(in.string(), in.cause());
            case 34 -> new Effect.SetGoals(in.id(), in.strings(), in.flag() ? in.vector() : null, in.number(), in.number());
            case 35 -> new Effect.SetEnemies(in.id(), in.strings(), in.strings());
            case 36 -> new Effect.Disguise(in.id(), in.flag() ? in.string() : null, in.flag() ? in.string() : null, in.flag(), in.flag(), in.flag() ? in.string() : null);
            case 37 -> new Effect.Mount(in.id(), in.flag() ? in.id() : null);
            case 38 -> new Effect.Stun(in.id(), in.count());
            case 39 -> new Effect.Face(in.id(), in.number(), in.number());
            case 40 -> new Effect.ShowBlock(in.vector(), in.string(), in.count());
            case 41 -> new Effect.SetBlock(in.vector(), in.string(), in.count());
            case 43 -> new Effect.TakeItem(in.id(), in.string(), in.count());
            default -> throw mismatch();
        };
    }

    static Effect.Options options(Effect effect, TaskReader in) {
        if (effect instanceof Effect.Message) {
            return new Effect.MessageOptions(in.flag() ? in.count() : null, in.flag() ? in.count() : null, in.flag() ? in.count() : null);
        }
        if (effect instanceof Effect.Damage) {
            return new Effect.DamageOptions(in.flag());
        }
        if (effect instanceof Effect.Status) {
            return new Effect.StatusOptions(in.flag(), in.flag());
        }
        if (effect instanceof Effect.Sound) {
            return new Effect.SoundOptions(in.flag() ? in.string() : null);
        }
        if (effect instanceof Effect.Particle) {
            return new Effect.ParticleOptions(in.flag() ? in.vector() : null, in.number(), in.flag() ? in.count() : null, in.flag() ? in.number() : null, in.flag() ? in.string() : null, in.flag() ? in.string() : null, in.number(), in.flag() ? in.vector() : null, in.count(), in.flag() ? in.count() : null, in.flag() ? in.number() : null);
        }
        if (effect instanceof Effect.BossBar) {
            return new Effect.BossBarOptions(in.flag() ? in.string() : null, in.flag(), in.flag(), in.flag());
        }
        throw mismatch();
    }

    private static TussleException mismatch() {
        return new TussleException(TussleException.Kind.INTERNAL, "the jar does not match its native library");
    }
}
// spotless:on

package dev.tussle.minestom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntConsumer;
import net.kyori.adventure.audience.Audience;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.item.enchant.Enchantment;
import net.minestom.server.potion.PotionEffect;

/** One hit under one rule, against a listener that does the same. Both include the game's own work. */
final class HitBench {
    static final int MOBS = 64;
    static final float HEALTH = 1000;

    private static final int ROUNDS = 100;
    private static final int HITS = 2000;
    private static final String RULE =
            "rules.r = { on = 'attack', for = '%s', if = '%s', do = { amount = 'amount * 1.5' } }";
    private static final Component RELIC = Component.text("Relic of the deep");

    /** Each holds for mobs in gear. The first holds for bare ones too. */
    private static final List<Condition> CONDITIONS = List.of(
            new Condition(
                    "victim.health_share > 50%",
                    (victim, _) -> victim.getHealth() / victim.getAttributeValue(Attribute.MAX_HEALTH) > 0.5),
            new Condition(
                    "not victim.on_fire and self.armor < 30",
                    (victim, self) -> !victim.isOnFire() && self.getAttributeValue(Attribute.ARMOR) < 30),
            new Condition(
                    "weapon == \"diamond_sword\"",
                    (_, self) -> self.getItemInMainHand().material().equals(Material.DIAMOND_SWORD)),
            new Condition(
                    "weapon.name == \"Relic of the deep\"",
                    (_, self) -> RELIC.equals(self.getItemInMainHand().get(DataComponents.CUSTOM_NAME))),
            new Condition(
                    "victim.head == \"diamond_helmet\"",
                    (victim, _) -> victim.getHelmet().material().equals(Material.DIAMOND_HELMET)),
            new Condition("victim.status(\"poison\") == 0", (victim, _) -> !victim.hasEffect(PotionEffect.POISON)),
            new Condition("victim.enchantment(\"unbreaking\") > 8", (victim, _) -> unbreaking(victim) > 8));

    private HitBench() {}

    static void conditions(Path folder) throws IOException {
        Map<String, String> maps = new HashMap<>();
        CONDITIONS.forEach(it -> maps.put("m" + CONDITIONS.indexOf(it), RULE.formatted("zombie", it.written)));
        try (Bench bench = new Bench(folder, maps)) {
            for (Condition condition : CONDITIONS) {
                Instance plain = bench.world(null, 1);
                Instance ruled = bench.world("m" + CONDITIONS.indexOf(condition), 1);
                plain.eventNode().addListener(EntityDamageEvent.class, condition::apply);
                Map<String, IntConsumer> contenders = new LinkedHashMap<>();
                contenders.put("listener", hits(crowd(plain, true), 6));
                contenders.put(condition.written, hits(crowd(ruled, true), 6));
                if (condition.equals(CONDITIONS.getFirst())) {
                    contenders.put(condition.written + ", unarmed", hits(crowd(ruled, false), 6));
                }
                bench.tussle.tick();
                var costs = Bench.race(ROUNDS, HITS, contenders);
                Bench.Cost listener = costs.remove("listener");
                costs.forEach((name, cost) -> Bench.compare(name, cost, "listener", listener));
            }
        }
    }

    /** The map has rules for another kind and for a tag. For its rival, Tussle's listeners are taken out. */
    static void unwanted(Path folder) throws IOException {
        String rules = RULE.formatted("skeleton", "amount > 1") + "\nmobs.brute = { kind = 'husk', threat = true }";
        try (Bench bench = new Bench(folder, Map.of("m", rules))) {
            IntConsumer hits = hits(crowd(bench.world("m", 1), true), 4);
            bench.tussle.tick();
            var events = MinecraftServer.getGlobalEventHandler();
            var listeners = events.findChildren("tussle").getFirst();
            var costs = Bench.race(ROUNDS, 5 * HITS, Map.of("ours", hits, "none", count -> {
                events.removeChild(listeners);
                hits.accept(count);
                events.addChild(listeners);
            }));
            Bench.compare("a hit that no rule wants", costs.get("ours"), "no listener", costs.get("none"));
        }
    }

    /** While a map records, each hit is sent whole and written out. */
    static void recorded(Path folder) throws IOException {
        Condition condition = CONDITIONS.getFirst();
        try (Bench bench = new Bench(folder, Map.of("m", RULE.formatted("zombie", condition.written)))) {
            Instance plain = bench.world(null, 1);
            Instance ruled = bench.world("m", 1);
            plain.eventNode().addListener(EntityDamageEvent.class, condition::apply);
            var contenders = Map.of(
                    "listener", hits(crowd(plain, true), 6),
                    "geared", hits(crowd(ruled, true), 6),
                    "unarmed", hits(crowd(ruled, false), 6));
            bench.tussle.host().operate("record", Audience.empty());
            bench.tussle.tick();
            var costs = Bench.race(ROUNDS, HITS / 10, contenders);
            try (var recordings = Files.list(folder.resolve("recordings"))) {
                Bench.check(recordings.findAny().isPresent(), "nothing was recorded");
            }
            Bench.Cost listener = costs.remove("listener");
            costs.forEach((name, cost) -> Bench.compare("a recorded hit, " + name, cost, "listener", listener));
        }
    }

    static LivingEntity[] crowd(Instance world, boolean isGeared) {
        LivingEntity[] mobs = new LivingEntity[MOBS];
        for (int index = 0; index < MOBS; index++) {
            LivingEntity mob = new LivingEntity(EntityType.ZOMBIE);
            mobs[index] = mob;
            mob.getAttribute(Attribute.MAX_HEALTH).setBaseValue(HEALTH);
            mob.setHealth(HEALTH);
            if (isGeared) {
                mob.setItemInMainHand(relic(Material.DIAMOND_SWORD));
                mob.setHelmet(relic(Material.DIAMOND_HELMET));
                mob.setChestplate(relic(Material.DIAMOND_CHESTPLATE));
                mob.setLeggings(relic(Material.DIAMOND_LEGGINGS));
                mob.setBoots(relic(Material.DIAMOND_BOOTS));
            }
            mob.setInstance(world, new Pos(4 + index % 8, 64, 4 + Math.floorDiv(index, 8)))
                    .join();
        }
        return mobs;
    }

    private static IntConsumer hits(LivingEntity[] mobs, float expected) {
        return count -> {
            for (int index = 0; index < count; index++) {
                LivingEntity victim = mobs[index % MOBS];
                victim.damage(Damage.fromEntity(mobs[(index + 1) % MOBS], 4));
                Bench.check(victim.getHealth() == HEALTH - expected, "a hit did the wrong damage");
                victim.setHealth(HEALTH);
            }
        };
    }

    private static ItemStack relic(Material material) {
        return ItemStack.builder(material)
                .customName(RELIC)
                .lore(
                        Component.text("Found below the old keep"),
                        Component.text("+5 strength"),
                        Component.text("Soulbound"))
                .set(
                        DataComponents.ENCHANTMENTS,
                        new EnchantmentList(Map.of(Enchantment.UNBREAKING, 3, Enchantment.MENDING, 1)))
                .build();
    }

    private static int unbreaking(LivingEntity wearer) {
        int levels = 0;
        for (EquipmentSlot slot : EquipmentSlot.armors()) {
            levels += wearer.getEquipment(slot)
                    .get(DataComponents.ENCHANTMENTS, EnchantmentList.EMPTY)
                    .level(Enchantment.UNBREAKING);
        }
        return levels;
    }

    /** A rule's {@code if}, and the same in Java, given the victim and the attacker. */
    private record Condition(String written, BiPredicate<LivingEntity, LivingEntity> holds) {
        void apply(EntityDamageEvent event) {
            Damage damage = event.getDamage();
            if (damage.getAttacker() instanceof LivingEntity attacker
                    && attacker.getEntityType().equals(EntityType.ZOMBIE)
                    && holds.test(event.getEntity(), attacker)) {
                damage.setAmount(damage.getAmount() * 1.5f);
            }
        }
    }
}

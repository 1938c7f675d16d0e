package dev.tussle.minestom;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.google.gson.JsonNull;
import dev.tussle.adapter.Game;
import dev.tussle.adapter.Host;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.entity.damage.DamageType;
import net.minestom.server.event.entity.EntityDamageEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.item.ItemStack;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

/** The server's events reach real modules, and their outcomes come back. */
class RulesIT extends TestServer {
    @Test
    void theBossFightsThroughItsPhasesAndDropsItsLoot() throws Exception {
        Rules.addStock(map(), "mobs");
        Files.copy(
                Program.ROOT.resolve("maps/boss/mobs/king.toml"),
                Files.createDirectories(map().resolve("mobs")).resolve("king.toml"));
        startTussle();
        settle();

        player.setPermissionLevel(0);
        bot.type("say /mobs spawn ember_king");
        bot.await("^chat .*needs the permission");
        player.setPermissionLevel(4);
        player.setInvulnerable(true);
        bot.type("say /MOBS spawn ember_king");
        bot.await("^chat .*Who wakes me");
        bot.await("^boss_bar .*duel");
        LivingEntity king = (LivingEntity) world.getEntities().stream()
                .filter(entity -> entity.getEntityType().equals(EntityType.WITHER_SKELETON))
                .findAny()
                .orElseThrow();

        onTick(() -> king.damage(DamageType.LAVA, 50));
        assertEquals(200, king.getHealth());
        onTick(() -> king.damage(Damage.fromPlayer(player, 80)));
        bot.await("^spawned zombie");
        bot.await("^spawned small_fireball");

        onTick(() -> king.damage(Damage.fromPlayer(player, 500)));
        bot.await("^chat .*has fallen to Alex");
        bot.await("^gone zombie");
        bot.await("^spawned item");
        bot.await("^spawned experience_orb");
        player.setInvulnerable(false);
    }

    @Test
    void bingoIsPlayedToAWin() throws Exception {
        Path bingo = Program.ROOT.resolve("maps/bingo");
        try (var files = Files.walk(bingo)) {
            Files.createDirectories(map().getParent());
            for (Path file : files.toList()) {
                Files.copy(file, map().resolve(bingo.relativize(file)));
            }
        }
        startTussle();
        var won = new CompletableFuture<TussleCustomEvent>();
        world.eventNode().addListener(TussleCustomEvent.class, won::complete);
        bot.type("say /teams [Alex]");
        bot.type("say /start 3 3 false true true true true");
        bot.type("say /bingo");
        bot.await("^window ");

        List<ItemStack> card = List.of(player.getOpenInventory().getItemStacks());
        onTick(() -> card.subList(3, 6).forEach(player.getInventory()::addItemStack));
        assertEquals("bingo:won", won.get(1, TimeUnit.MINUTES).name());
    }

    @Test
    void aCancelledHitIsSkippedAndAChainOfHitsIsCut() throws Exception {
        Rules.addWat(map(), "echo");
        startTussle();
        Fighter guarded = spawn(EntityType.COW, world);
        guarded.eventNode()
                .addListener(
                        EntityDamageEvent.class,
                        event -> event.setCancelled(event.getDamage().getType().equals(DamageType.CACTUS)));
        onTick(() -> guarded.damage(DamageType.CACTUS, 1));
        settle();
        assertEquals(10, guarded.getHealth());

        onTick(() -> guarded.damage(DamageType.FALL, 1));
        settle();
        assertEquals(10 - 1 - 8 * 0.125, guarded.getHealth());
    }

    @Test
    void customEventsGoBothWays() throws Exception {
        Rules.addWat(map(), "echo");
        startTussle();
        var answer = new CompletableFuture<TussleCustomEvent>();
        world.eventNode().addListener(TussleCustomEvent.class, answer::complete);
        tussle.sendCustom(world, "ping", JsonNull.INSTANCE, player, null);
        TussleCustomEvent pong = answer.get(1, TimeUnit.MINUTES);
        assertEquals(List.of(world, "pong", player), List.of(pong.getInstance(), pong.name(), pong.entity()));
    }

    @Test
    void healingIsShown() throws Exception {
        Rules.addStock(map(), "ouch");
        startTussle();
        Fighter pig = spawn(EntityType.PIG, world);
        pig.setHealth(7);
        onTick(() -> tussle.heal(pig, 5, "magic"));
        assertEquals(10, pig.getHealth());
        bot.await("^display \\+3");
    }

    @Test
    void worldsShareAMapOrHaveAnInstanceEach() throws Exception {
        Rules.addStock(map(), "dolphin");
        startTussle();
        Instance nether = bound("nether");
        Instance first = bound("dungeon_1");
        Instance second = bound("dungeon_2");
        var host = tussle.host();
        assertEquals(host.map(world).id(), host.map(nether).id());
        assertNotEquals(host.map(first).id(), host.map(second).id());
        assertEquals(40, spawn(EntityType.DOLPHIN, first).getHealth());
        assertEquals(10, spawn(EntityType.DOLPHIN, bound("hub")).getHealth());

        onTick(() -> MinecraftServer.getInstanceManager().unregisterInstance(first));
        assertNull(host.map(first));
        bot.type("say /tussle status");
        bot.await("^chat .*dungeon_2");
        assertFalse(bot.hasPrinted("dungeon_1"));
        assertEquals(40, spawn(EntityType.DOLPHIN, bound("dungeon_1")).getHealth());
    }

    @Test
    @SuppressWarnings("unchecked")
    void aStartThatFailedIsTriedAgainByAReload() throws Exception {
        Rules.addStock(map(), "dolphin");
        startTussle();
        stopTussle();
        var real = new MinestomGame();
        var isBroken = new AtomicBoolean(true);
        InvocationHandler brokenOnce = (proxy, method, arguments) -> {
            if (method.getName().equals("facts") && isBroken.getAndSet(false)) {
                throw new IllegalStateException("another plugin's recipe is broken");
            }
            return method.invoke(real, arguments);
        };
        var game = (Game<Instance, Entity>)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Game.class}, brokenOnce);
        try (var host = Host.start(folder, game, new MinestomActions(() -> null), NOPLogger.NOP_LOGGER)) {
            host.bind(world, "world");
            host.operate("status", player);
            bot.await("^chat .*not running.*recipe is broken");
            host.operate("reload", player);
            bot.await("^chat .*runs \\[dolphin");
            assertEquals("arena", host.map(world).name());
        }
    }

    @Test
    void aBrokenMapRunsOnceItIsMendedAndReloaded() throws Exception {
        Rules.addStock(map(), "dolfin");
        startTussle();
        assertEquals(10, spawn(EntityType.DOLPHIN, world).getHealth());

        Files.delete(map().resolve("map.toml"));
        Rules.addStock(map(), "dolphin");
        bot.type("say /tussle reload");
        bot.await("^chat .*runs \\[dolphin]");
        assertEquals(40, spawn(EntityType.DOLPHIN, world).getHealth());
    }

    @Test
    void anOperatorCompletesArgumentsAndIsToldWhereAMistakeIs() throws Exception {
        Rules.addStock(map(), "mobs");
        startTussle();
        bot.type("complete /tussle ch");
        bot.await("^completed /tussle check$");
        bot.type("complete /tussle import ");
        bot.await("^completed /tussle import mythicmobs$");
        bot.type("complete /tussle status w");
        bot.await("^completed /tussle status world$");

        Files.writeString(Files.createDirectories(map().resolve("mobs")).resolve("a.toml"), "[mobs.rat]\nhelth = 3\n");
        bot.type("say /tussle check");
        bot.await("^chat .*a\\.toml:2");
    }

    @Test
    void aReloadMovesAWorldToTheMapThatTheSettingsNowGiveIt() throws Exception {
        Rules.addStock(map(), "mobs");
        Files.writeString(
                Files.createDirectories(map().resolve("mobs")).resolve("a.toml"),
                "rules.bye = { on = 'leave', do = { message = 'Goodbye', to = 'self' } }");
        Rules.addStock(folder.resolve("maps/sea"), "dolphin");
        startTussle();
        Path settings = folder.resolve("tussle.toml");
        Files.writeString(settings, Files.readString(settings).replaceFirst("maps/arena", "maps/sea"));
        bot.type("say /tussle reload");
        bot.await("^chat .*sea \\(world\\): runs \\[dolphin]");
        bot.await("^chat .*Goodbye");
        assertEquals(40, spawn(EntityType.DOLPHIN, world).getHealth());
    }

    @Test
    void aKickIsNoQuit() throws Exception {
        Rules.addStock(map(), "mobs");
        Files.writeString(
                Files.createDirectories(map().resolve("mobs")).resolve("a.toml"),
                "rules.bye = { on = 'leave', do = { message = '${self} ${reason}', to = 'everyone' } }");
        startTussle();
        try (Program _ = Program.bot(PORT, "Sam")) {
            Player sam = MinecraftServer.getConnectionManager().getOnlinePlayerByUsername("Sam");
            onTick(() -> sam.kick("Out"));
            bot.await("^chat .*Sam kicked");
        }
        Program.bot(PORT, "Kim").close();
        bot.await("^chat .*Kim quit");
    }

    private Instance bound(String name) {
        Instance instance = newWorld();
        tussle.bind(instance, name);
        return instance;
    }
}

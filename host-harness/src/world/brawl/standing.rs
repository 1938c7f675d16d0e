//! Turns in a fight where nobody moves, and everyone is in reach.

use super::{Brawl, MOB_WAIT, SHOT_WAIT, is_fair_game};
use crate::vanilla::mobs;
use crate::world::mind::Attack;
use crate::world::{ActorId, Fate, Hit, World};

impl Brawl {
    pub(super) fn trade_blows(&mut self, world: &mut World) {
        let now = world.now() as f64;
        if now < self.next_swing {
            return;
        }
        (0..self.players.len()).for_each(|index| self.player_turn(index, world, now));
        (0..self.mobs.len()).for_each(|index| self.mob_turn(index, world, now));
        let players = self.players.iter().map(|it| (it.id, it.ready));
        let all = players.chain(self.mobs.iter().map(|it| (it.id, it.ready)));
        let standing = all.filter(|&(id, _)| world[id].is_active());
        self.next_swing = standing.map(|(_, ready)| ready).fold(f64::INFINITY, f64::min);
    }

    fn player_turn(&mut self, index: usize, world: &mut World, now: f64) {
        let player = &mut self.players[index];
        if player.ready > now || !world[player.id].is_active() {
            return;
        }
        player.ready += self.luck.swing_wait(world, player.id);
        if world[player.id].is_stunned() {
            return;
        }
        if let Some(quarry) = player.quarry(world, &self.mobs) {
            let swing = self.luck.swing(world, player.id, self.mobs[quarry].id);
            player.refocus(quarry, swing);
        }
    }

    /// A mob keeps its target. With none it takes one of its enemies, or else a player at random.
    fn mob_turn(&mut self, index: usize, world: &mut World, now: f64) {
        let mob = self.mobs[index].id;
        if self.mobs[index].ready > now || !world[mob].is_active() {
            return;
        }
        let attack = world[mob].attack();
        self.mobs[index].ready += if attack == Some(Attack::Ranged) { SHOT_WAIT } else { MOB_WAIT };
        world.look_for_enemy(mob);
        let Some(target) = world.living_target(mob).or_else(|| self.pick_player(world, mob)) else {
            return;
        };
        world.set_target(mob, Some(target));
        let Some(attack) = attack.filter(|_| world[mob].is_awake()) else { return };
        let lands = !self.luck.has(self.luck.style.dodge);
        if attack == Attack::Ranged {
            let kind = mobs::missile(&world[mob].entity.kind);
            if world.aim(mob, &kind) == Fate::Happened && lands {
                world.strike(&kind, world.shot(&kind, Some(mob), target));
            }
        } else if lands {
            world.hurt(Hit { respects_immunity: true, ..world.blow(mob, target) });
        }
        world.settle();
    }

    fn pick_player(&mut self, world: &World, mob: ActorId) -> Option<ActorId> {
        let players = self.players.iter().map(|it| it.id);
        let standing = players.filter(|&id| is_fair_game(world, mob, id));
        self.luck.random.choice(standing.collect::<Vec<_>>())
    }
}

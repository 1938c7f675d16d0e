// The suite's player. It prints `[SORT, VALUE]` for each thing that it is shown. Usage: node client.cjs PORT

const bot = require("mineflayer").createBot({
  host: "127.0.0.1",
  port: Number(process.argv[2]),
  username: "Alex",
  auth: "offline",
  respawn: false,
});

const show = (sort, what) => console.log(JSON.stringify([sort, what]));
const blockId = (state) => `minecraft:${bot.registry.blocksByStateId[state].name}`;
const words = (text) => require("prismarine-chat")(bot.registry).fromNotch(text).toString();

bot.on("messagestr", (text) => show("chat", text));
bot.on("soundEffectHeard", (name) => {
  // Cows moo when they like.
  if (!name.endsWith(".ambient")) show("sounds", name.includes(":") ? name : `minecraft:${name}`);
});
bot._client.on("action_bar", ({ text }) => show("action_bar", words(text)));
bot._client.on("set_title_text", ({ text }) => show("title", words(text)));
bot._client.on("set_title_subtitle", ({ text }) => show("subtitle", words(text)));
bot._client.on("set_title_time", ({ fadeIn, stay, fadeOut }) => show("title_times", [fadeIn, stay, fadeOut]));
bot._client.on("block_change", ({ type }) => show("blocks", blockId(type)));
bot._client.on("world_particles", ({ amount, x, y, z, offsetX, offsetY, offsetZ, velocityOffset, particle }) => {
  show("particles", amount);
  show("particle_places", [x, y, z]);
  show("particle_motions", [offsetX, offsetY, offsetZ, velocityOffset]);
  if (particle.type === "dust") show("particle_data", [particle.data.color & 0xffffff, particle.data.scale]);
  if (particle.type === "block") show("particle_data", blockId(particle.data));
});
bot._client.on("hurt_animation", ({ entityId }) => show("flinched", entityId));
bot.on("end", () => process.exit());

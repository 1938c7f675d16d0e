package me.libraryaddict.disguise.disguisetypes;

import java.util.List;
import org.bukkit.block.data.BlockData;
import org.bukkit.inventory.ItemStack;

/** The library has a subclass for each kind. This has the methods of all, and lists what they were given. */
public record FlagWatcher(List<String> given) {
    public void setBaby(boolean isBaby) {
        given.add("baby " + isBaby);
    }

    public void setBlockData(BlockData block) {
        given.add("block " + block.getMaterial());
    }

    public void setItemStack(ItemStack item) {
        given.add("item " + item.getType());
    }
}

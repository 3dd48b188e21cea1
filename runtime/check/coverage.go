package check

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
)

// This file keeps the list of what a report does not cover.

// leaveOut records something that was not read.
func (c *checker) leaveOut(what, why string) { c.gaps = append(c.gaps, Gap{what, why}) }

// filesText names the first of some files, and counts the rest.
func filesText(first string, count int) string {
	if count == 1 {
		return first
	}
	return fmt.Sprintf("%s and %s", first, console.Plural(count-1, "more file"))
}

func pronoun(count int) string {
	if count == 1 {
		return "it"
	}
	return "them"
}

// checkCoverage takes the pack's files that are in no worldgen registry, and that have no finding.
func (c *checker) checkCoverage(pack *datapack.Pack, others []datapack.DataFile) {
	for _, folder := range pack.LeftOut() {
		c.leaveOut(folder.Name, folder.Reason)
	}
	c.listOthers(pack, others)
	if c.filesReadOf(pack) > 0 {
		return
	}
	// A save's packs need not all have worldgen.
	severity := Error
	if pack.InSave && c.filesRead() > 0 {
		severity = Note
	}
	const message = "no worldgen file of this pack was read, so nothing in it has been checked"
	c.add(c.aboutPack(pack, severity, &codec.Problem{Code: nothingRead, Message: message}))
}

// gameFolders are those of the game's own data that have nothing to do with worldgen, in the singular.
var gameFolders = strings.Fields(`advancement banner_pattern chat_type damage_type dialog enchantment enchantment_provider function
	instrument item_modifier jukebox_song loot_table predicate recipe tag test_environment test_instance timeline
	trade_set trial_spawner trim_material trim_pattern villager_trade world_clock`)

func (c *checker) listOthers(pack *datapack.Pack, others []datapack.DataFile) {
	folders := map[string]bool{}
	for _, file := range others {
		folder, rest, _ := strings.Cut(file.Rest, "/")
		if folder == "tags" || folder == "worldgen" {
			inner, _, _ := strings.Cut(rest, "/")
			folders[path.Join(folder, inner)] = true
		} else if rest != "" {
			folders[folder] = true
		}
		// Libraries read folders of their own, and place biomes and features from there.
		isGames := slices.Contains(gameFolders, strings.TrimSuffix(folder, "s")) || strings.HasSuffix(folder, "_variant")
		if !isGames && rest != "" && path.Ext(file.Path) == ".json" {
			data, _ := pack.ReadFile(file.Path) // if it cannot be read, it accounts for nothing
			c.lose(string(data), "a mod may use it through "+pack.Describe(file.Path))
		}
	}
	if len(folders) > 0 {
		what := fmt.Sprintf("%s of %s, in %s",
			console.Plural(len(others), "file"), pack.Name, console.Listed(slices.Sorted(maps.Keys(folders)), 6))
		c.leaveOut(what, "no part of the game's worldgen")
	}
}

func (c *checker) filesRead() (count int) {
	for _, pack := range c.packs() {
		count += c.filesReadOf(pack)
	}
	return count
}

// filesReadOf leaves out the files that a load condition or another loader keeps from the game.
func (c *checker) filesReadOf(pack *datapack.Pack) (count int) {
	own := []string{c.registry.Loader().ModifierFolder(), mod.LithostitchedModifiers}
	for _, file := range pack.Files() {
		isForeign := slices.Contains(mod.ModifierFolders, file.Registry) && !slices.Contains(own, file.Registry)
		if !isForeign && file.Conditions().Outcome != mod.Fails {
			count++
		}
	}
	return count
}

// listPartlyRead records the files in which something is of a mod's type.
func (c *checker) listPartlyRead() {
	for _, pack := range c.packs() {
		for _, file := range pack.Files() {
			if c.partlyRead[file] {
				c.leaveOut(file.Name(), "what is of a mod's type there cannot be checked")
			}
		}
	}
}

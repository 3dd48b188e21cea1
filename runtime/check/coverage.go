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

// checkCoverage names the folders and files of each pack that no check has come to, and
// fails a pack of which that is all.
func (c *checker) checkCoverage() {
	for _, pack := range c.packs() {
		for _, folder := range pack.LeftOut() {
			if !c.read[folder.Name] {
				c.leaveOut(folder.Name, folder.Reason)
			}
		}
		unread := c.otherVersions[pack]
		for _, file := range pack.Files() {
			if c.partlyRead[file] {
				c.leaveOut(file.Name(), "hzsh cannot look into a mod's types")
			} else if c.isOverlaid(file) {
				unread = append(unread, file.Name())
			}
		}
		for _, name := range unread {
			if !c.read[name] {
				c.leaveOut(name, "an overlay or another folder takes its place in every version that was read")
			}
		}
		if len(c.namesReadIn(pack)) == 0 {
			c.reportNothingRead(pack)
		}
	}
}

// filesAbove returns the files of the same id that load after a file, the nearest first.
func (c *checker) filesAbove(file *datapack.File) []*datapack.File {
	versions := c.registry.Versions(file.Registry, file.ID)
	return versions[slices.Index(versions, file)+1:]
}

// isOverlaid reports whether an overlay of a file's own pack replaces it.
func (c *checker) isOverlaid(file *datapack.File) bool {
	above := c.filesAbove(file)
	return len(above) > 0 && above[0].Pack == file.Pack
}

func (c *checker) reportNothingRead(pack *datapack.Pack) {
	severity := Error
	if pack.InSave && c.filesRead > 0 {
		severity = Note // a save's packs need not all have worldgen
	}
	const message = "no worldgen file of this pack was read, so nothing in it has been checked"
	c.add(c.aboutPack(pack, severity, &codec.Problem{Code: nothingRead, Message: message}))
}

// gameFolders are those of the game's own data that have nothing to do with worldgen, in the singular.
var gameFolders = strings.Fields(`advancement banner_pattern chat_type damage_type dialog enchantment enchantment_provider function
	instrument item_modifier jukebox_song loot_table predicate recipe tag test_environment test_instance timeline
	trade_set trial_spawner trim_material trim_pattern villager_trade world_clock`)

// listOthers takes the pack's files that hzsh does not read, and that have no finding.
func (c *checker) listOthers(pack *datapack.Pack, others []datapack.DataFile) {
	folders := map[string]bool{}
	count := 0
	for _, file := range others {
		folder, rest, _ := strings.Cut(file.Rest, "/")
		if file.IsWorldgen() {
			c.otherVersions[pack] = append(c.otherVersions[pack], pack.Describe(file.Path))
			continue
		}
		if rest == "" {
			continue // a readme, or the like
		}
		count++
		folders[folder] = true
		// Libraries read folders of their own, and place biomes and features from there.
		isGames := slices.Contains(gameFolders, strings.TrimSuffix(folder, "s")) || strings.HasSuffix(folder, "_variant")
		if !isGames && path.Ext(file.Path) == ".json" {
			data, _ := pack.ReadFile(file.Path) // if it cannot be read, it accounts for nothing
			c.lose(string(data), "a mod may use it through "+pack.Describe(file.Path))
		}
	}
	if count == 0 {
		return
	}
	what := console.Plural(count, "file") + " under " + console.Listed(slices.Sorted(maps.Keys(folders)), 6)
	if len(c.packs()) > 1 {
		what += " in " + pack.Name
	}
	c.leaveOut(what, "no part of the game's worldgen")
}

// namesReadIn lists the pack's files that the game would read. That leaves out those
// which an overlay replaces, and which a load condition or another loader keeps from it.
func (c *checker) namesReadIn(pack *datapack.Pack) (names []string) {
	own := []string{c.registry.Loader().ModifierFolder(), mod.LithostitchedModifiers}
	for _, file := range pack.Files() {
		isForeign := slices.Contains(mod.ModifierFolders, file.Registry) && !slices.Contains(own, file.Registry)
		isReplaced := c.isOverlaid(file)
		if !isForeign && !isReplaced && file.Conditions().Outcome != mod.Fails {
			names = append(names, file.Name())
		}
	}
	return names
}

func (c *checker) namesRead() (names []string) {
	for _, pack := range c.packs() {
		names = append(names, c.namesReadIn(pack)...)
	}
	return names
}

// noteRead records the files that the checks will come to.
func (c *checker) noteRead() {
	for _, name := range c.namesRead() {
		c.read[name] = true
		c.filesRead++
	}
}

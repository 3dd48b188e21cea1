package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/uses"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

const deleteOverride = "delete the file, or override what the game uses: hzsh uses shows the routes"

// checkTagOverride is for an addition to a block tag that the game has dropped.
func (c *checker) checkTagOverride(file *datapack.File) {
	change, retired := upgrade.IDHistory(file.Registry, file.ID)
	if !retired || change.Since > file.Pack.Lowest {
		return
	}
	if c.gameFile(file) == nil && len(c.graph.Users(resourceOf(file))) == 0 {
		c.add(about(file, Warning, deadOverride, "this file adds to nothing: "+change.Message, change.Fix))
	}
}

// checkOverride is for an unreached feature with an id in the game's namespace.
func (c *checker) checkOverride(file *datapack.File) {
	change, retired := upgrade.IDHistory(file.Registry, file.ID)
	if retired && c.gameFile(file) == nil {
		if change.Since <= file.Pack.Format {
			sure := change.Since <= file.Pack.Lowest
			c.reportDeadOverride(file, "this file overrides nothing: "+change.Message, change.Fix, sure)
		}
		return
	}
	game := c.registry.Vanilla()
	if game == nil {
		return
	}
	r := resourceOf(file)
	version := game.Format.Version()
	switch {
	case c.gameReaches(r):
		c.reportUnused(file, Note) // the packs have taken it out of the game's biomes, which may be on purpose
	case c.gameFile(file) == nil:
		message := fmt.Sprintf("this file overrides nothing: %s has no %s %s, and no pack uses it",
			version, r.Kind(), r.ID)
		// The upgrader knows every id that the game has dropped, but a pack of the oldest format may be older still.
		sure := upgrade.Oldest < file.Pack.Lowest && file.Pack.Format <= game.Format
		c.reportDeadOverride(file, message, c.overrideFix(r), sure)
	default:
		message := fmt.Sprintf("nothing in %s uses the %s %s, so overriding it changes nothing", version, r.Kind(), r.ID)
		sure := file.Pack.Lowest == game.Format
		if len(game.IDs(datapack.TemplatePools)) == 0 {
			message += ", unless a structure does"
			sure = false
		}
		c.reportDeadOverride(file, message, deleteOverride, sure)
	}
}

// reportDeadOverride gives a warning if it is sure that no version which the pack
// declares uses the id, and otherwise a note.
func (c *checker) reportDeadOverride(file *datapack.File, message, fix string, sure bool) {
	severity := Note
	if sure {
		severity = Warning
	}
	c.addUnused(about(file, severity, deadOverride, message, fix))
}

// overrideFix suggests the game's ids that are longer forms of r's, that place a
// feature of that id, or that are spelt nearly the same.
func (c *checker) overrideFix(r uses.Resource) string {
	ids := c.registry.Vanilla().IDs(r.Registry)
	var meant []string
	for _, id := range ids {
		if strings.HasPrefix(id, r.ID+"_") {
			meant = append(meant, id)
		}
	}
	for _, user := range c.gameUses.Users(uses.Resource{Registry: datapack.Features, ID: r.ID}) {
		if user.Registry == r.Registry && !slices.Contains(meant, user.ID) {
			meant = append(meant, user.ID)
		}
	}
	if len(meant) > 0 {
		return "the game has " + listText(meant)
	}
	if closest := suggest.Closest(r.ID, ids); closest != "" {
		return "did you mean " + closest + "?"
	}
	return deleteOverride
}

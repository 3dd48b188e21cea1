package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/uses"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// A loss is text that the game does not get to see, and that has a finding of its
// own. A resource that it names is unused for that reason.
type loss struct{ text, cause string }

// checkUse reports the biomes and features that the game never comes to. Of
// those that name each other, it reports the outermost.
func (c *checker) checkUse() {
	for _, file := range c.liveFiles() {
		r := resourceOf(file)
		ofGame := resource.InGame(r.ID)
		switch {
		case !c.authored[file] || c.graph.Reached(r):
		case r.Registry == datapack.Biomes:
			c.checkBiomeUse(file, ofGame)
		case r.Registry == datapack.TagsOf(datapack.Blocks):
			c.checkTagUse(file)
		case r.Registry != datapack.Features && r.Registry != datapack.PlacedFeatures || c.hasAuthoredUser(r):
		case ofGame:
			c.checkOverride(file)
		default:
			c.reportUnused(file, Warning)
		}
	}
}

func (c *checker) checkBiomeUse(file *datapack.File, ofGame bool) {
	game := c.registry.Vanilla()
	switch routes := c.graph.Routes(resourceOf(file)); {
	case len(routes) > 0: // superflat dimensions that place no features
		if lost := c.inNoBiome(c.listedIn(file)); lost != "" {
			c.excuse(about(file, Warning, biomeUnused, fmt.Sprintf("%s is only in %s, which is superflat and has its features off%s", file.ID, routes[0].Start.ID, lost),
				`set "features": true in the generator's settings`))
		}
	case !ofGame:
		c.excuse(about(file, Warning, biomeUnused, file.ID+" is in no dimension, so it never generates", "add it to a dimension's biome source"))
	case game != nil && c.gameFile(file) == nil:
		c.excuse(about(file, Warning, deadOverride,
			fmt.Sprintf("this file overrides nothing: %s has no biome %s, and it is in no dimension", game.Format.Version(), file.ID),
			"give it the id of one of the game's biomes, or add it to a dimension's biome source"+suggest.Hint(file.ID, game.IDs(datapack.Biomes))))
	}
}

// checkTagUse is for an addition to a block tag that the game has dropped.
func (c *checker) checkTagUse(file *datapack.File) {
	change, retired := upgrade.IDHistory(file.Registry, file.ID)
	if retired && change.Since <= file.Pack.Lowest && c.gameFile(file) == nil && len(c.graph.Users(resourceOf(file))) == 0 {
		c.add(about(file, Warning, deadOverride, "this file adds to nothing: "+change.Message, change.Fix))
	}
}

// hasAuthoredUser reports whether r is named by something that is unreached too,
// and so gets the finding in its place. A tag gets none.
func (c *checker) hasAuthoredUser(r uses.Resource) bool {
	return c.namedBy(r, func(user uses.Resource) bool {
		return user.Registry != datapack.TagsOf(r.Registry) && c.authored[c.registry.File(user.Registry, user.ID)]
	})
}

// namedBy reports whether a resource that passes the test names r, or a tag that holds r.
func (c *checker) namedBy(r uses.Resource, test func(uses.Resource) bool) bool {
	return slices.ContainsFunc(c.graph.Users(r), func(user uses.Resource) bool {
		return test(user) || user.Registry == datapack.TagsOf(r.Registry) && slices.ContainsFunc(c.graph.Users(user), test)
	})
}

func (c *checker) reportUnused(file *datapack.File, severity Severity) {
	message, fix := file.ID+" is in no biome, so it never generates", "list it in a biome's features"
	if file.Registry == datapack.Features {
		message, fix = "no placed feature that is in use places "+file.ID, "write a placed feature for it, and list that in a biome"
	}
	var through []string
	if users := c.graph.Users(resourceOf(file)); len(users) > 0 {
		message += fmt.Sprintf(": only the %s %s names it", users[0].Kind(), users[0])
		through = []string{users[0].ID, users[0].String()}
	}
	c.excuse(about(file, severity, unused, message, fix), through...)
}

// excuse adds a finding, as a note if a loss accounts for it: one that names its
// resource, or something through which that would be used.
func (c *checker) excuse(f Finding, through ...string) {
	accounts := func(l loss) bool {
		return slices.ContainsFunc(append(through, f.Resource), func(name string) bool { return strings.Contains(l.text, `"`+name+`"`) })
	}
	if i := slices.IndexFunc(c.lost, accounts); i >= 0 {
		f.Severity, f.Message, f.Fix = Note, f.Message+"; "+c.lost[i].cause, ""
	} else if f.pack.Mod {
		f.Severity, f.Message = Note, f.Message+", unless the mod's code uses it"
	}
	c.add(f)
}

// checkOverride is for an unreached feature with an id in the game's namespace.
func (c *checker) checkOverride(file *datapack.File) {
	r, game := resourceOf(file), c.registry.Vanilla()
	change, retired := upgrade.IDHistory(r.Registry, r.ID)
	f := about(file, Warning, deadOverride, "", "delete the file, or override what the game uses: hzsh uses shows the routes")
	sure := true // that no version which the pack declares uses the id
	switch {
	case retired && c.gameFile(file) == nil:
		if change.Since > file.Pack.Format {
			return
		}
		f.Message, f.Fix, sure = "this file overrides nothing: "+change.Message, change.Fix, change.Since <= file.Pack.Lowest
	case game == nil:
		return
	case c.gameReaches(r):
		c.reportUnused(file, Note) // the packs have taken it out of the game's biomes, which may be on purpose
		return
	case c.gameFile(file) == nil:
		f.Message = fmt.Sprintf("this file overrides nothing: %s has no %s %s, and no pack uses it", game.Format.Version(), r.Kind(), r.ID)
		f.Fix, sure = cmp.Or(c.meantOverride(r), f.Fix), historyStart <= file.Pack.Lowest && file.Pack.Format <= game.Format
	default:
		f.Message = fmt.Sprintf("nothing in %s uses the %s %s, so overriding it changes nothing", game.Format.Version(), r.Kind(), r.ID)
		if sure = file.Pack.Lowest == game.Format; len(game.IDs(datapack.TemplatePools)) == 0 {
			f.Message, sure = f.Message+", unless a structure does", false
		}
	}
	if !sure {
		f.Severity = Note
	}
	c.excuse(f)
}

// historyStart is the format, that of 1.21.2, from which the upgrader knows every
// id that the game has dropped.
const historyStart upgrade.Format = 57

// meantOverride suggests the game's ids that are longer forms of r's, that place
// a feature of that id, or that are spelt nearly the same.
func (c *checker) meantOverride(r uses.Resource) string {
	ids := c.registry.Vanilla().IDs(r.Registry)
	meant := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !strings.HasPrefix(id, r.ID+"_") })
	for _, user := range c.gameUses.Users(uses.Resource{Registry: datapack.Features, ID: r.ID}) {
		if user.Registry == r.Registry && !slices.Contains(meant, user.ID) {
			meant = append(meant, user.ID)
		}
	}
	if closest := suggest.Closest(r.ID, ids); len(meant) == 0 && closest != "" {
		return "did you mean " + closest + "?"
	} else if len(meant) == 0 {
		return ""
	}
	return "the game has " + some(meant)
}

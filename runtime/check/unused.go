package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/uses"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// A loss is text that the game does not get to see, and that has a finding of its
// own. A resource that it names is unused for that reason.
type loss struct{ text, cause string }

func (c *checker) lose(text, cause string) { c.lost = append(c.lost, loss{text, cause}) }

// loseFile is lose for the whole text of a file.
func (c *checker) loseFile(file *datapack.File, cause string) {
	data, _ := file.Bytes() // if it cannot be read, it accounts for nothing
	c.lose(string(data), cause)
}

// checkUse reports the biomes and features that the game never comes to. Of
// those that name each other, it reports the outermost.
func (c *checker) checkUse() {
	for _, file := range c.liveFiles() {
		r := resourceOf(file)
		if !c.authored[file] || c.graph.Reached(r) {
			continue
		}
		switch r.Registry {
		case datapack.Biomes:
			c.checkBiomeUse(file)
		case datapack.TagsOf(datapack.Blocks):
			c.checkTagOverride(file)
		case datapack.Features, datapack.PlacedFeatures:
			if c.hasAuthoredUser(r) {
				continue
			}
			if resource.InGame(r.ID) {
				c.checkOverride(file)
			} else {
				c.reportUnused(file, Warning)
			}
		}
	}
}

// checkBiomeUse is for a biome whose features no dimension places.
func (c *checker) checkBiomeUse(file *datapack.File) {
	game := c.registry.Vanilla()
	routes := c.graph.Routes(resourceOf(file))
	switch {
	case len(routes) > 0 && routes[0].Start.Registry == uses.Functions:
		if lost := c.inNoBiome(c.listedIn(file)); lost != "" {
			message := fmt.Sprintf("%s is only filled in by the function %s, which places no features%s",
				file.ID, routes[0].Start.ID, lost)
			c.addUnused(about(file, Warning, biomeUnused, message, "add it to a dimension's biome source"))
		}
	case len(routes) > 0: // superflat dimensions that place no features
		if lost := c.inNoBiome(c.listedIn(file)); lost != "" {
			message := fmt.Sprintf("%s is only in %s, which is superflat and has its features off%s",
				file.ID, routes[0].Start.ID, lost)
			c.addUnused(about(file, Warning, biomeUnused, message, `set "features": true in the generator's settings`))
		}
	case !resource.InGame(file.ID):
		message := file.ID + " is in no dimension, so it never generates"
		c.addUnused(about(file, Warning, biomeUnused, message, "add it to a dimension's biome source"))
	case game != nil && c.gameFile(file) == nil:
		message := fmt.Sprintf("this file overrides nothing: %s has no biome %s, and it is in no dimension",
			game.Format.Version(), file.ID)
		fix := "give it the id of one of the game's biomes, or add it to a dimension's biome source" +
			suggest.Hint(file.ID, game.IDs(datapack.Biomes))
		c.addUnused(about(file, Warning, deadOverride, message, fix))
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
	for _, user := range c.graph.Users(r) {
		if test(user) {
			return true
		}
		if user.Registry == datapack.TagsOf(r.Registry) && slices.ContainsFunc(c.graph.Users(user), test) {
			return true
		}
	}
	return false
}

func (c *checker) reportUnused(file *datapack.File, severity Severity) {
	message := file.ID + " is in no biome, so it never generates"
	fix := "list it in a biome's features"
	if file.Registry == datapack.Features {
		message = "no placed feature that is in use places " + file.ID
		fix = "write a placed feature for it, and list that in a biome"
	}
	var through []string
	if users := c.graph.Users(resourceOf(file)); len(users) > 0 {
		message += fmt.Sprintf(": only the %s %s names it", users[0].Kind(), users[0])
		through = []string{users[0].ID, users[0].String()}
	}
	c.addUnused(about(file, severity, unused, message, fix), through...)
}

// addUnused adds a finding about an unused resource. It becomes a note if a loss
// accounts for it: one that names the resource, or something through which the
// resource would be used.
func (c *checker) addUnused(f Finding, through ...string) {
	if lost := c.lossNaming(append(through, f.Resource)); lost != nil {
		f.Severity = Note
		f.Message += "; " + lost.cause
		f.Fix = ""
	} else if f.pack.Mod {
		f.Severity = Note
		f.Message += ", unless the mod's code uses it"
	}
	c.add(f)
}

// lossNaming returns the first loss whose JSON has one of the names as a string, or nil.
func (c *checker) lossNaming(names []string) *loss {
	for i, lost := range c.lost {
		for _, name := range names {
			if strings.Contains(lost.text, `"`+name+`"`) {
				return &c.lost[i]
			}
		}
	}
	return nil
}

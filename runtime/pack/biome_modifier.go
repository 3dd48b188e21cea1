package pack

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file writes changes of listings as modifiers, which a loader or a library applies as the server starts.

// Modifiers lists the kinds of modifier that a ListingChange can use.
var Modifiers = []string{mod.NeoForge.ID(), mod.Forge.ID(), mod.Lithostitched}

// The priorities that Lithostitched gives to additions and to removals by default.
const (
	additionPriority = 1000
	removalPriority  = 2000
)

// writeModifiers makes one file of all the changes that differ only in their biomes.
// A biome that got a feature from two would list it twice, and the game would crash.
func (e *biomeEditor) writeModifiers() error {
	var changes []ListingChange
	for _, c := range e.builder.listings {
		if c.Modifier == "" || len(c.Biomes) == 0 {
			continue
		}
		if c.Modifier == mod.NeoForge.ID() && e.format == upgrade.Oldest {
			c.Modifier = mod.Forge.ID() // NeoForge for 1.20.1 reads Forge's files
		}
		i := slices.IndexFunc(changes, func(other ListingChange) bool {
			return other.Modifier == c.Modifier && other.Feature == c.Feature && other.Step == c.Step && other.removes == c.removes
		})
		if i < 0 {
			changes = append(changes, c)
		} else {
			changes[i].Biomes = resource.Distinct(slices.Concat(changes[i].Biomes, c.Biomes))
		}
	}
	for turn, c := range changes {
		if err := e.writeModifier(c, turn); err != nil {
			return fmt.Errorf("cannot write the %s modifier for %s: %w", c.Modifier, c.Feature, err)
		}
	}
	return nil
}

func (e *biomeEditor) writeModifier(c ListingChange, turn int) error {
	if err := e.checkVersionHas(c.Biomes); err != nil {
		return err
	}
	switch {
	case c.removes && c.Modifier == mod.Lithostitched:
		return e.writeRemovalsByStep(c)
	case c.removes:
		e.newModifier(c, "remove", c.Biomes)
		return nil
	}
	tree := e.newModifier(c, "add", c.Biomes).Set("step", jsontree.NewString(biome.Steps[c.Step]))
	if c.Modifier == mod.Lithostitched {
		// Equal priorities would leave the order of the features, and so their seeds, to chance.
		tree.Set("priority", jsontree.NewInt(int64(min(additionPriority+turn, removalPriority-1))))
	}
	return nil
}

// writeRemovalsByStep is for Lithostitched, which removes from one step. On Fabric it crashes on
// a biome with fewer steps than that, so a set that has one is narrowed to those with the feature.
func (e *biomeEditor) writeRemovalsByStep(c ListingChange) error {
	biomes, err := e.expand(c.Biomes)
	if err != nil {
		return err
	}
	for step, name := range biome.Steps {
		lacksIt := func(id string) bool { return !slices.Contains(e.stepsWith(id, c.Feature), step) }
		listing := slices.DeleteFunc(slices.Clone(biomes), lacksIt)
		if len(listing) == 0 {
			continue
		}
		isShort := func(id string) bool {
			steps, _ := e.steps(id) // a broken biome has none
			return len(steps) <= step
		}
		set := c.Biomes
		if slices.ContainsFunc(biomes, isShort) {
			set = listing
		}
		e.newModifier(c, "remove", set).Set("step", jsontree.NewString(name))
	}
	return nil
}

// newModifier saves the file of a modifier that is to add or remove, and returns its JSON.
func (e *biomeEditor) newModifier(c ListingChange, action string, biomes []string) *jsontree.Node {
	isWanted := func(folder string) bool { return strings.HasPrefix(folder, c.Modifier+"/") }
	folder := mod.ModifierFolders[slices.IndexFunc(mod.ModifierFolders, isWanted)]
	name := action + "_" + strings.ReplaceAll(resource.Split(c.Feature).Path, "/", "_")
	id := e.unusedID(folder, name)
	set := stringList(biomes)
	if len(biomes) == 1 {
		set = set.Items[0]
	} else if slices.ContainsFunc(biomes, func(value string) bool { return strings.HasPrefix(value, "#") }) {
		// A list may not hold tags, but a tag may.
		tag := e.unusedID(datapack.TagsOf(datapack.Biomes), "modifier/"+name)
		e.joinTag(tag, biomes...)
		set = jsontree.NewString("#" + tag)
	}
	tree := typed(c.Modifier+":"+action+"_features").Set("biomes", set).Set("features", jsontree.NewString(c.Feature))
	e.save(&file{registry: folder, id: id, tree: tree})
	return tree
}

// unusedID returns an id in the pack's namespace, with a number if the name alone is taken.
func (e *biomeEditor) unusedID(registry, name string) string {
	first := e.builder.namespace + ":" + name
	id := first
	for n := 2; e.open[fileKey{registry, id}] != nil || e.stack.Has(registry, id); n++ {
		id = fmt.Sprintf("%s_%d", first, n)
	}
	return id
}

// checkModifier decodes a modifier's file, whichever loader the registry follows.
func checkModifier(registry *datapack.Registry, f file) error {
	_, err := mod.DecodeModifier(registry.Codec(), f.registry, f.id, f.tree)
	return err
}

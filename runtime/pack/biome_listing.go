package pack

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
)

// maxStep bounds a decoration step, which is an index into a biome's lists.
const maxStep = 255

// A ListingChange adds a placed feature to some biomes, or removes it from them.
type ListingChange struct {
	Feature string
	Biomes  []string // ids and #tags
	Step    int      // to add it to; it is removed from every step
	// Modifier is one of Modifiers, or "". The game itself has no way to change part
	// of a biome, so without one each biome is overridden whole.
	Modifier string

	removes bool
}

// AddToBiomes has biomes list a placed feature.
func (b *Builder) AddToBiomes(c ListingChange) error {
	if err := b.completeChange(&c); err != nil {
		return err
	}
	if err := b.Exists(datapack.PlacedFeatures, c.Feature); err != nil {
		return err
	}
	last := maxStep
	if c.Modifier != "" {
		last = len(biome.Steps) - 1 // since it gives a step by name
	}
	if c.Step < 0 || c.Step > last {
		return fmt.Errorf("got step %d, want 0 to %d", c.Step, last)
	}
	b.listings = append(b.listings, c)
	return nil
}

// RemoveFromBiomes has biomes no longer list a placed feature, which at least one of them
// must list now. The workspace has the packs that the Builder lies on.
func (b *Builder) RemoveFromBiomes(ws *workspace.Workspace, c ListingChange) error {
	c.removes = true
	if err := b.completeChange(&c); err != nil {
		return err
	}
	e, err := b.rehearse(ws)
	if err != nil {
		return err
	}
	biomes, err := e.expand(c.Biomes)
	if err != nil {
		return err
	}
	isListed := slices.ContainsFunc(biomes, func(id string) bool { return len(e.stepsWith(id, c.Feature)) > 0 })
	// A modifier may be meant for what a mod adds, or for a tag whose members only the loader knows.
	if !isListed || c.Modifier != "" {
		if err := b.Exists(datapack.PlacedFeatures, c.Feature); err != nil {
			return err
		}
	}
	if !isListed && (c.Modifier == "" || c.Modifier == mod.Lithostitched) {
		return fmt.Errorf("none of those biomes lists %s in its file", c.Feature)
	}
	b.listings = append(b.listings, c)
	return nil
}

// completeChange gives a change's ids their namespaces.
func (b *Builder) completeChange(c *ListingChange) (err error) {
	if c.Modifier != "" && !slices.Contains(Modifiers, c.Modifier) {
		return fmt.Errorf("got the modifier %.40q, want one of %s", c.Modifier, strings.Join(Modifiers, ", "))
	}
	own, _ := b.ownID(c.Feature)
	c.Feature, err = b.reference(datapack.PlacedFeatures, c.Feature)
	if err != nil {
		return err
	}
	if b.find(datapack.PlacedFeatures, c.Feature) == nil && b.find(datapack.Features, own) != nil {
		return fmt.Errorf("got the feature %s, want a placed feature: a biome needs the modifiers too", own)
	}
	c.Biomes, err = b.biomeSet(c.Biomes)
	if err == nil && c.Modifier == "" {
		err = b.checkTagsKnown(c.Biomes)
	}
	return err
}

// changeListings carries out the changes that use no modifier.
func (e *biomeEditor) changeListings() error {
	for _, c := range e.builder.listings {
		if c.Modifier != "" {
			continue
		}
		change, action := e.insert, "add "+c.Feature+" to"
		if c.removes {
			change = e.remove
			action = "remove " + c.Feature + " from"
		}
		biomes, err := e.expand(c.Biomes)
		if err != nil {
			return fmt.Errorf("cannot %s biomes: %w", action, err)
		}
		for _, id := range biomes {
			if err := change(c, id); err != nil {
				return fmt.Errorf("cannot %s %s: %w", action, id, err)
			}
		}
	}
	return nil
}

// insert leaves a biome alone if the step has the feature already.
func (e *biomeEditor) insert(c ListingChange, biomeID string) error {
	entries, err := e.entries(biomeID, c.Step)
	if err != nil || slices.ContainsFunc(entries, isNamed(c.Feature)) {
		return err
	}
	order := e.orderAmong(e.neighbours(biomeID), c.Step)
	return e.setEntries(biomeID, c.Step, order.insert(entries, jsontree.NewString(c.Feature)))
}

func (e *biomeEditor) remove(c ListingChange, biomeID string) error {
	if _, err := e.steps(biomeID); err != nil {
		return err
	}
	for _, step := range e.stepsWith(biomeID, c.Feature) {
		entries, _ := e.entries(biomeID, step) // it has just been read
		if err := e.setEntries(biomeID, step, slices.DeleteFunc(slices.Clone(entries), isNamed(c.Feature))); err != nil {
			return err
		}
	}
	return nil
}

// stepsWith returns the steps in which a biome lists a placed feature. A broken one lists none.
func (e *biomeEditor) stepsWith(biomeID, feature string) (found []int) {
	steps, _ := e.steps(biomeID)
	for step := range steps {
		if entries, _ := e.entries(biomeID, step); slices.ContainsFunc(entries, isNamed(feature)) {
			found = append(found, step)
		}
	}
	return found
}

// steps returns a biome's sets of features, as they are written.
func (e *biomeEditor) steps(biomeID string) ([]*jsontree.Node, error) {
	f, err := e.file(datapack.Biomes, biomeID)
	if err != nil {
		return nil, err
	}
	if !f.tree.Get("features").Is(jsontree.Array) {
		return nil, errors.New("it has no list of features")
	}
	return f.tree.Get("features").Items, nil
}

// entries returns one step of a biome as a list, with a tag expanded. It must not be changed.
func (e *biomeEditor) entries(biomeID string, step int) ([]*jsontree.Node, error) {
	steps, err := e.steps(biomeID)
	if err != nil || step >= len(steps) {
		return nil, err
	}
	set := steps[step]
	if set.Kind == jsontree.Array {
		return set.Items, nil
	}
	tag, isTag := strings.CutPrefix(set.Text, "#")
	if !isTag {
		return []*jsontree.Node{set}, nil
	}
	tag, err = resource.ParseFull(tag)
	if err != nil {
		return nil, err
	}
	ids, err := e.builder.Tag(datapack.PlacedFeatures, tag)
	return stringList(ids).Items, err
}

func (e *biomeEditor) setEntries(biomeID string, step int, entries []*jsontree.Node) error {
	f, err := e.file(datapack.Biomes, biomeID)
	if err != nil {
		return err
	}
	steps := f.tree.Get("features")
	for len(steps.Items) <= step {
		steps.Items = append(steps.Items, jsontree.NewArray())
	}
	steps.Items[step] = jsontree.NewArray(entries...)
	e.save(f)
	return nil
}

// nameOf returns an entry's id, or "" if it is written inline.
func nameOf(entry *jsontree.Node) string {
	if !entry.Is(jsontree.String) {
		return ""
	}
	id, _ := resource.ParseFull(entry.Text)
	return id
}

// isNamed returns the test for an entry that is an id.
func isNamed(id string) func(*jsontree.Node) bool {
	return func(entry *jsontree.Node) bool { return nameOf(entry) == id }
}

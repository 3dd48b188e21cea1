package datapack

import (
	"cmp"
	"fmt"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// The bounds on one biome.
const (
	maxSteps  = 256
	maxListed = 1 << 16
)

// Listing returns a biome's features by name, as the biome modifiers leave them, and
// decodes none. A feature that is missing or broken is still listed, and fails when it is loaded. If the
// lists themselves are faulty, the error comes with all that could be read.
func (r *Registry) Listing(biomeID string) (*biome.Listing, error) {
	biomeID = resource.Qualify(biomeID)
	return r.listings.Try(biomeID, func() (*biome.Listing, error) {
		l := lister{registry: r, listing: &biome.Listing{Biome: biomeID}}
		tree, err := r.tree(Biomes, biomeID)
		if err != nil {
			return l.listing, err
		}
		l.read(tree)
		r.modifyListing(l.listing)
		if len(l.problems) > 0 {
			return l.listing, l.problems
		}
		return l.listing, nil
	})
}

type lister struct {
	registry *Registry
	listing  *biome.Listing
	problems codec.Problems
}

func (l *lister) fail(n *jsontree.Node, err error) {
	l.problems = append(l.problems, problemsAt(n, l.listing.Biome, err)...)
}

func (l *lister) read(root *jsontree.Node) {
	steps := root.Get("features")
	if !steps.Is(jsontree.Array) || len(steps.Items) > maxSteps {
		l.fail(cmp.Or(steps, root), fmt.Errorf(`got %s for "features", want a list of at most %d steps`, steps.Describe(), maxSteps))
		return
	}
	total := 0
	for step, set := range steps.Items {
		entries := l.entries(step, set)
		total += len(entries)
		if total > maxListed {
			message := fmt.Sprintf("the biome lists more than the limit of %d features", maxListed)
			l.fail(set, &codec.Problem{Code: codec.OverLimit, Message: message})
			return
		}
		l.listing.Steps = append(l.listing.Steps, entries)
	}
}

// entries reads a holder set: a tag, a list, or one member standing for a list.
func (l *lister) entries(step int, set *jsontree.Node) (entries []biome.Entry) {
	if set.Kind == jsontree.String && strings.HasPrefix(set.Text, "#") {
		ids, err := l.registry.Tag(PlacedFeatures, set.Text)
		if err != nil {
			l.fail(set, err)
		}
		for _, id := range ids {
			entries = append(entries, l.named(id, set))
		}
		return entries
	}
	items := set.Items
	if set.Kind != jsontree.Array {
		items = []*jsontree.Node{set}
	}
	for i, item := range items {
		if id, err := resource.ParseFull(item.Text); item.Kind == jsontree.String && err == nil {
			entries = append(entries, l.named(id, item))
		} else {
			// Whatever else it is, decoding will judge it.
			source := &inlinePlaced{registry: l.registry, node: item}
			entries = append(entries, biome.Entry{Name: biome.InlineName(l.listing.Biome, step, i), Place: item.Place, Source: source})
		}
	}
	return entries
}

func (l *lister) named(id string, reference *jsontree.Node) biome.Entry {
	return biome.Entry{Name: id, Place: reference.Place, Source: &namedPlaced{l.registry, id, l.listing.Biome, reference}}
}

// namedPlaced is a biome's reference to a placed feature.
type namedPlaced struct {
	registry  *Registry
	id, biome string
	reference *jsontree.Node
}

func (p *namedPlaced) Load() (*placement.Placed, error) {
	placed, err := p.registry.Placed(p.id)
	if err != nil {
		return nil, problemsAt(p.reference, p.biome, err)
	}
	return placed, nil
}

func (p *namedPlaced) FeatureID() string {
	file := p.registry.File(PlacedFeatures, p.id)
	if file == nil {
		return ""
	}
	tree, _ := file.Tree() // Load reports a file that does not parse
	return featureID(tree)
}

// inlinePlaced is a placed feature that is written out in a biome.
type inlinePlaced struct {
	registry *Registry
	node     *jsontree.Node
	placed   once.Value[*placement.Placed]
}

func (p *inlinePlaced) Load() (*placement.Placed, error) {
	return p.placed.Try(func() (*placement.Placed, error) {
		return as[*placement.Placed](p.registry.Codec().Decode(placement.PlacedFeatures, p.node))
	})
}

func (p *inlinePlaced) FeatureID() string { return featureID(p.node) }

func featureID(placed *jsontree.Node) string {
	if feature := placed.Get("feature"); feature.Is(jsontree.String) {
		return resource.Qualify(feature.Text)
	}
	return ""
}

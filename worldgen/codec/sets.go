package codec

import (
	"errors"
	"reflect"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// IDSet is a holder set of plain ids: a tag, one id, or a list of them. Order
// and duplicates are kept.
type IDSet struct {
	Tag string // "" for a list
	IDs []string
}

// IDSet decodes a holder set, and calls member with each id and the node to
// blame for it.
func (d *Decoder) IDSet(registry string, n *jsontree.Node, f *Field, member func(id string, n *jsontree.Node)) (set IDSet) {
	if isTag(n) {
		set.Tag, set.IDs = d.tag(registry, n)
		for _, id := range set.IDs {
			member(id, n)
		}
		return set
	}
	if LoaderSetType(n) != "" {
		set.IDs = d.loaderSet(registry, n)
		for _, id := range set.IDs {
			member(id, n)
		}
		return set
	}
	if kind := n.Get("type"); kind.Is(jsontree.String) && isModsKey(kind.Text) {
		d.reportProblem(kind, Problem{Code: UnknownType, Message: "unknown type of set " + kind.Text, Modded: true})
		return set
	}
	d.each(n, f, func(item *jsontree.Node) {
		if id, ok := d.memberID(registry, item); ok {
			set.IDs = append(set.IDs, id)
			member(id, item)
		}
	})
	return set
}

// memberID decodes an id, for which a script may give the block or definition that has it.
func (d *Decoder) memberID(registry string, n *jsontree.Node) (string, bool) {
	if s, ok := n.Value.(block.State); ok {
		return s.Block().Name(), true
	}
	if def, ok := n.Value.(Definition); ok && def.Meta().typ.Family.Registry == registry && def.Meta().id != "" {
		return def.Meta().id, true
	}
	return d.ID(n)
}

// Encode writes a list of one as that one, as the game does.
func (s *IDSet) Encode(e *Encoder) *jsontree.Node {
	if s.Tag != "" {
		e.Imply(s.IDs...)
		return jsontree.NewString("#" + s.Tag)
	}
	if len(s.IDs) == 1 && !e.scripted {
		return jsontree.NewString(s.IDs[0])
	}
	return e.Value(s.IDs)
}

func isTag(n *jsontree.Node) bool { return n.Kind == jsontree.String && strings.HasPrefix(n.Text, "#") }

func (d *Decoder) tag(registry string, n *jsontree.Node) (id string, members []string) {
	id, err := resource.ParseFull(n.Text[1:])
	if err == nil {
		members, err = d.codec.Resolver.Tag(registry, id)
	}
	if err != nil {
		d.Fail(n, err)
	}
	return id, members
}

// each visits a holder set that is a list, or one member standing for a list.
func (d *Decoder) each(n *jsontree.Node, f *Field, decode func(item *jsontree.Node)) {
	if n.Kind != jsontree.Array {
		decode(n)
		return
	}
	if !d.fits(n, f) {
		return
	}
	for i, item := range n.Items {
		d.atIndex(i, func() {
			if isTag(item) {
				d.report(item, InvalidValue, "got the tag "+describe(item)+" inside a list, want an id",
					"a tag must stand alone, in place of the list")
			} else {
				decode(item)
			}
		})
	}
}

// BlockSet is a holder set of blocks.
type BlockSet struct {
	IDSet
	block.Set
	Blocks []block.Block
}

// Decode implements Leaf.
func (s *BlockSet) Decode(d *Decoder, n *jsontree.Node, f *Field) {
	s.IDSet = d.IDSet(BlockRegistry, n, f, func(id string, n *jsontree.Node) {
		if state, ok := d.blockNamed(id, nil, n); ok {
			s.Blocks = append(s.Blocks, state.Block())
		}
	})
	s.Set = block.NewSet(s.Blocks...)
}

// Shape implements Leaf.
func (*BlockSet) Shape(*Schema, *Field) Shape {
	return Shape{Text: "block, list of blocks or #tag", Registry: BlockRegistry}
}

// BlockTag is a block tag's id, written without "#". A tag that does not exist
// matches nothing, and so does one that the game drops for a missing member.
type BlockTag struct {
	block.Set
	ID string
}

// Decode implements Leaf.
func (t *BlockTag) Decode(d *Decoder, n *jsontree.Node, _ *Field) {
	if isTag(n) && !d.Scripted() {
		d.report(n, InvalidValue, "got "+describe(n)+", want a tag's id", "leave out the #")
		return
	}
	name := *n
	name.Text = strings.TrimPrefix(n.Text, "#")
	var ok bool
	if t.ID, ok = d.ID(&name); !ok {
		return
	}
	ids, err := d.codec.Resolver.Tag(BlockRegistry, t.ID)
	if missing, ok := errors.AsType[*Problem](err); ok && missing.Code != ReferenceCycle {
		warning := *missing
		warning.Message += ", so it matches nothing"
		d.WarnOf(n, warning)
	} else if faults, _ := errors.AsType[Problems](err); len(faults) > 0 && faults[0].Code == UnknownID {
		warning := *faults[0]
		warning.Message = "the game drops #" + t.ID + ", so it matches nothing: " + warning.Message
		warning.BuiltIn = false // the warning is about the tag, which is a file
		d.WarnOf(n, warning)
		return
	} else if err != nil {
		d.Fail(n, err)
	}
	var blocks []block.Block
	for _, id := range ids {
		if state, ok := d.blockNamed(id, nil, n); ok {
			blocks = append(blocks, state.Block())
		}
	}
	t.Set = block.NewSet(blocks...)
}

// Encode implements Leaf.
func (t *BlockTag) Encode(*Encoder) *jsontree.Node { return jsontree.NewString(t.ID) }

// Shape implements Leaf.
func (*BlockTag) Shape(*Schema, *Field) Shape {
	return Shape{Text: "block tag", Registry: "tags/" + BlockRegistry}
}

// FluidSet is a holder set of fluids.
type FluidSet struct {
	IDSet
	block.FluidSet
}

// Decode implements Leaf.
func (s *FluidSet) Decode(d *Decoder, n *jsontree.Node, f *Field) {
	s.IDSet = d.IDSet(FluidRegistry, n, f, func(id string, n *jsontree.Node) {
		if !resource.InGame(id) {
			message := id + " is a mod's fluid, so no block here holds it"
			d.WarnOf(n, Problem{Code: UnknownID, Message: message, Modded: true, ModdedID: id})
		} else if fluid, ok := d.fluidNamed(id, n); ok {
			s.FluidSet = s.With(fluid)
		}
	})
}

// Shape implements Leaf.
func (*FluidSet) Shape(*Schema, *Field) Shape {
	return Shape{Text: "fluid, list of fluids or #tag", Registry: FluidRegistry}
}

// BiomeSet is a holder set of biomes that exist. It decodes none of them.
type BiomeSet struct{ IDSet }

// Decode implements Leaf.
func (s *BiomeSet) Decode(d *Decoder, n *jsontree.Node, f *Field) {
	s.IDSet = d.IDSet(BiomeRegistry, n, f, d.checkBiome)
}

// Shape implements Leaf.
func (*BiomeSet) Shape(*Schema, *Field) Shape {
	return Shape{Text: "biome, list of biomes or #tag", Registry: BiomeRegistry}
}

func (d *Decoder) checkBiome(id string, n *jsontree.Node) {
	if err := d.codec.Resolver.Exists(BiomeRegistry, id); err != nil {
		d.Fail(n, err)
	}
}

// BiomeID is the full id of one biome that exists. The biome is not decoded.
type BiomeID string

// Decode implements Leaf.
func (b *BiomeID) Decode(d *Decoder, n *jsontree.Node, _ *Field) {
	if id, ok := d.memberID(BiomeRegistry, n); ok {
		d.checkBiome(id, n)
		*b = BiomeID(id)
	}
}

// Encode implements Leaf.
func (b *BiomeID) Encode(*Encoder) *jsontree.Node { return jsontree.NewString(string(*b)) }

// Shape implements Leaf.
func (*BiomeID) Shape(*Schema, *Field) Shape { return Shape{Text: "biome id", Registry: BiomeRegistry} }

// Set is a holder set of definitions: a tag, or a list that may mix ids and
// inline members. The nonempty tag does not bind a tag, which may be empty.
type Set[T Definition] struct {
	Tag   string // "" for a list
	Items []T

	compact bool // the game writes a list of one as that one
}

// Decode implements Leaf.
func (s *Set[T]) Decode(d *Decoder, n *jsontree.Node, f *Field) {
	family := d.codec.Schema.familyOf(reflect.TypeFor[T]())
	s.compact = f.nonEmpty
	add := func(def Definition) {
		if def != nil {
			s.Items = append(s.Items, def.(T))
		}
	}
	var ids []string
	switch {
	case isTag(n):
		s.Tag, ids = d.tag(family.Registry, n)
	case LoaderSetType(n) != "":
		ids = d.loaderSet(family.Registry, n)
	default:
		d.each(n, f, func(item *jsontree.Node) { add(d.definition(family, item)) })
	}
	for _, id := range ids {
		add(d.named(family, id, n))
	}
}

// Encode implements Leaf.
func (s *Set[T]) Encode(e *Encoder) *jsontree.Node {
	items := e.Value(s.Items) // also tells e of a tag's members
	if s.Tag != "" {
		return jsontree.NewString("#" + s.Tag)
	}
	if s.compact && len(s.Items) == 1 && !e.scripted {
		return items.Items[0]
	}
	return items
}

// Shape implements Leaf.
func (*Set[T]) Shape(schema *Schema, f *Field) Shape {
	shape := ShapeOf[[]T](schema, f)
	shape.Text += ", or #tag"
	return shape
}

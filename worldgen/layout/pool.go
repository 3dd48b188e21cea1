package layout

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
)

// EmptyPool is the one pool that may have no elements.
const EmptyPool = "minecraft:empty"

// A Pool is a member of worldgen/template_pool: the pieces that a jigsaw block may attach.
type Pool struct {
	Fallback dated.Holder[inPools, Pool] `doc:"The pool to try when no piece fits, and at the greatest depth."`
	Elements []dated.Record[PoolEntry]   `doc:"The pieces."`
	Name     *dated.Kept                 `default:"null" doc:"What versions before 1.20 required. It is ignored."`
}

// A PoolEntry is one piece of a Pool.
type PoolEntry struct {
	Element Element `doc:"The piece."`
	Weight  int32   `range:"1..150" doc:"Its share of the total."`
}

// Keys implements dated.Keyed.
func (PoolEntry) Keys() dated.Keys { return dated.Keys{{Name: "weight", ModsLift: true}} }

// An Element is a piece.
type Element interface {
	codec.Definition
	// Templates returns the templates that it places. Only the first has its jigsaw blocks used.
	Templates() []dated.Name
}

var elements = newFamily[Element](
	dispatch{
		noun: "pool element", typeKey: "element_type",
		keys:     map[string]dated.Keys{"single_pool_element": singleKeys, "legacy_single_pool_element": singleKeys},
		standIns: `{"projection": "rigid"}`,
	},
	"A piece of a jigsaw structure.",
	codec.Declare[singleElement]("single_pool_element", "A template."),
	codec.Declare[singleElement]("legacy_single_pool_element", "A template whose air leaves the world as it is."),
	codec.Declare[featureElement]("feature_pool_element", "A placed feature."),
	codec.Declare[listElement]("list_pool_element", "Several elements in one place."),
	codec.Declare[emptyElement]("empty_pool_element", "Nothing."),
	codec.Declare[projected](modsType, "What a mod's code places."),
)

// projected is the fields of every element that places something.
type projected struct {
	codec.Def
	Projection projection `doc:"Whether it keeps its shape, or follows the ground."`
}

func (*projected) Templates() []dated.Name { return nil }

type projection uint8

func (projection) Names() []string { return []string{"rigid", "terrain_matching"} }

// Processors and features are kept as written, since they must be upgraded before they are decoded.

type singleElement struct {
	projected
	Location               dated.Name      `doc:"The template."`
	Processors             dated.Kept      `doc:"The processor list that changes its blocks."`
	OverrideLiquidSettings *liquidSettings `default:"null" doc:"In place of the structure's liquid_settings."`
}

var singleKeys = dated.Keys{{Name: "override_liquid_settings", Since: dated.V1_21}}

func (e *singleElement) Templates() []dated.Name { return []dated.Name{e.Location} }

type featureElement struct {
	projected
	Feature dated.Kept `doc:"The placed feature."`
}

type listElement struct {
	projected
	Elements []Element `nonempty:"true" doc:"The elements, in the order that they are placed."`
}

func (e *listElement) Prepare(d *codec.Decoder) {
	placesSomething := func(element Element) bool {
		_, isEmpty := element.(*emptyElement)
		return !isEmpty
	}
	if !slices.ContainsFunc(e.Elements, placesSomething) {
		d.RejectField("elements", "got only empty elements, want another; the game crashes when it picks the list")
	}
}

func (e *listElement) Templates() (templates []dated.Name) {
	for _, element := range e.Elements {
		templates = append(templates, element.Templates()...)
	}
	return templates
}

// emptyElement takes the keys that authors copy from the elements around it.
type emptyElement struct {
	codec.Def
	Projection, Processors *dated.Kept `default:"null" doc:"It is ignored."`
}

func (*emptyElement) Templates() []dated.Name { return nil }

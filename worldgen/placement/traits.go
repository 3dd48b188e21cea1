package placement

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// Traits are what a modifier or a feature says of itself to the tools that reason
// about it without running it: the linter, the debugger, and the choice of terrain
// to try it on. A type declares them in a method named Traits, beside its
// algorithm. They may depend on its fields. The engine never asks for them. They
// are worked out anew on each call, so a caller that needs them often keeps them.

// ModifierTraits say what a modifier does to positions. The zero value passes each
// position on unchanged. The fields combine: a position is first repeated or
// dropped, then moved sideways, and then given its height.
type ModifierTraits struct {
	// Unknown says that it may do anything, so that nothing after it can be judged.
	// A modifier that declares no traits is Unknown.
	Unknown bool
	// OneOf holds the modifiers of which it runs one, picked evenly.
	OneOf []Modifier

	// How many positions it gives.

	// Repeats is the mean number of positions that it makes of each one, if it
	// can make more than one.
	Repeats *float64
	// Keeps is the share of positions that it keeps, if it drops them at random.
	Keeps *float64
	// Filters says that it drops a share of the positions that only the terrain can
	// tell. A modifier that in most chunks passes them all is better without it.
	Filters bool
	// Requires is the predicate that a position must pass, if that is all it does.
	Requires predicate.Predicate
	// ByChance says that only chance or noise makes it give no position.
	ByChance bool
	// Off says that it is written so as to give no position, as authors do to turn
	// a feature off.
	Off bool

	// Where it puts them.

	// Scatters says that it moves a position 0 to 15 blocks east and south, which
	// from the corner covers the chunk.
	Scatters bool
	// Offset is how far it moves a position, if it does so in another way.
	Offset *Offset
	// Arranges says that its positions form a pattern that the author chose, which
	// is not meant to cover the chunk.
	Arranges bool
	// Fixed says that, in place of the position, it gives those of Positions that
	// are in the same chunk.
	Fixed     bool
	Positions []geom.Pos
	// SetsHeight says that it chooses y, whatever y was before.
	SetsHeight bool
	// Heights is the provider from which it draws that y, if there is one.
	Heights value.Height
	// LandsOn is the heightmap whose first free block is that y, if there is one.
	LandsOn *world.Heightmap
	// Scans says that it searches up or down for a place to stop, after testing one
	// predicate where it starts.
	Scans bool
	// StopsAt is the predicate that holds where it stops.
	StopsAt predicate.Predicate

	// What it asks of the world.

	// ReadsBlocks says that it looks at blocks or heightmaps in the position's column.
	// Its predicates say for themselves how much further they look.
	ReadsBlocks bool
	// FollowsSurface says that the y of its positions depends on the surface.
	FollowsSurface bool
	// FindsGround says that it gives only positions that it has held against the ground.
	FindsGround bool
	// AvoidsWater says that it drops the positions in or over deep water.
	AvoidsWater bool
	// ChecksListing says that it keeps a position only if the biome there lists the
	// outermost placed feature. The game crashes if such a modifier is nested.
	ChecksListing bool

	// Flaw is a mistake in its fields that makes it drop every position, or nil.
	Flaw *Flaw
}

// An Offset is the chances of a move along each axis.
type Offset struct{ X, Y, Z value.Histogram }

// A Flaw is a mistake in a definition's fields that the game accepts on loading.
type Flaw struct {
	Text  string // a clause, such as "its minimum is above its maximum"
	Fix   string
	Field string // the JSON key to point at; "" for the whole definition
}

// TraitsOfModifier returns the traits that m declares.
func TraitsOfModifier(m Modifier) ModifierTraits {
	if declared, ok := m.(interface{ Traits() ModifierTraits }); ok {
		return declared.Traits()
	}
	return ModifierTraits{Unknown: true, Filters: true}
}

// A Dropper is a modifier that can say why it gave no position. One that Requires
// a predicate need not be: the predicate says why.
type Dropper interface {
	// DropReason returns a clause, such as "the count was 0".
	DropReason() string
}

// DropReason says why m gave no position.
func DropReason(m Modifier) string {
	if dropper, ok := m.(Dropper); ok {
		return dropper.DropReason()
	}
	return "it gave no position"
}

// FeatureTraits say what a feature does at its origin. The zero value, which a
// feature that declares none has, writes blocks somewhere around the origin, and
// trial runs find out the rest. Why a feature holds back is no trait: it says so
// as it runs, through Context.Refuse and Context.GiveUp.
type FeatureTraits struct {
	// Unknown says that it is a script's function, or stands in for a feature that
	// could not be decoded.
	Unknown bool
	// Off says that it is written so as to do nothing, as authors do to turn a
	// feature off.
	Off bool
	// Fails says that it never counts as placed.
	Fails bool

	// The placed features inside it. Unless these say otherwise, each is taken to
	// run once, at the origin.

	// Delegates says that it writes no block itself, and only runs them.
	Delegates bool
	// Shares holds the chance of each, in the order of the fields, if it picks one.
	Shares []float64
	// Density is the share of the columns within Radius on which it runs them, if
	// it runs them on many.
	Density *float64
	// StopsAtFailure says that it runs them in order until one is not placed.
	StopsAtFailure bool
	// Bed is the ground that it lays for them, if they start right beside that, or nil.
	Bed *Bed

	// Where it writes.

	// Radius is how far it writes from the origin along x and z, if its fields tell.
	Radius *value.Histogram
	// Reach is what is known of that otherwise.
	Reach Reach
	// WholeChunk says that it is meant to start from the chunk's corner, because it
	// covers the chunk or finds its own place in it.
	WholeChunk bool
	// Prebuilt says that its author chose its shape, which may be made to fit the chunk.
	Prebuilt bool

	// What comes of running it again in the same column.

	// Thickens says that it strews blocks at random, so another run makes a denser patch.
	Thickens bool
	// Stacks says that it is one solid block, so a heightmap puts the next run on top.
	Stacks bool
	// Deposit says that it is an amount of ore, so another run is meant to be
	// another deposit, and never a second try.
	Deposit bool

	// What it needs.

	// NeedsGround says that it needs ground under its origin, or air at it.
	NeedsGround bool
	// Tree is what it looks like if it is a tree that stands on whatever is below its
	// origin, and tests none of that itself. Otherwise it is nil.
	Tree *Tree
	// Foot holds the states of which it writes one at its origin, if its fields
	// tell, and it writes nothing there for that to rest on.
	Foot []block.State
	// TestsSurvival says that it writes nothing where that state could not survive.
	TestsSurvival bool
	// Buried says that it belongs inside solid rock.
	Buried bool
	// Replaces says that it writes only over blocks that pass one of its Targets.
	Replaces bool
	Targets  []predicate.Rule
	// BiomeArea is where its own code asks for biomes, from the origin, or nil.
	BiomeArea *geom.Box

	// Cost is about how many blocks one run looks at, whether or not it then places
	// any. A small feature leaves it 0.
	Cost float64

	// HasTrunk says that it gives its leaves their distance from its own trunk,
	// whatever block that is made of.
	HasTrunk bool
	// Lays holds the rock and soil that it writes although no field names them.
	Lays []block.State
	// TicksBlocks says that the blocks which it places get a tick.
	TicksBlocks bool

	// Flaw is a mistake in its fields that keeps it from writing any block, or nil.
	Flaw *Flaw
	// Crash is a mistake that crashes the game when it runs, or nil.
	Crash *Flaw
}

// A Bed is the ground that a feature lays for the placed features inside it.
type Bed struct {
	Blocks state.Provider
	Side   geom.Direction // on which it lies, from where they start
}

// A Tree is the parts that tell a real tree from a rock or a bush of the same type.
type Tree struct {
	Trunk, Foliage state.Provider
	Height         int32 // the mean height of the trunk, rounded down
}

// A Reach says how far from its origin a feature with no Radius writes.
type Reach uint8

// The reaches.
const (
	ReachUnknown Reach = iota // trial runs must measure it
	ReachNear                 // at most 16 blocks, whatever its fields hold
	ReachOrigin               // its blocks count as being at the origin
)

// TraitsOfFeature returns the traits that f declares.
func TraitsOfFeature(f Feature) FeatureTraits {
	if declared, ok := f.(interface{ Traits() FeatureTraits }); ok {
		return declared.Traits()
	}
	return FeatureTraits{}
}

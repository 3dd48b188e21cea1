package block

import (
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/geom"
)

// Property is one of the settings that tell a block's states apart. There is
// one Property for each name and set of values, so pointers can be compared:
// a cactus and a fire share their age, and wheat has another.
type Property struct {
	name   string
	values []string
	usual  int   // the value that blocks start with, unless their kind names another
	column uint8 // in digits; 0, where all are zero, until a block has the property

	isInt bool
	least int32 // an integer property's first value

	directions []geom.Direction // what each value stands for, if all are directions
}

// Name returns the key under which p appears in a state.
func (p *Property) Name() string { return p.name }

// Values returns p's values in the game's order. Callers must not change the slice.
func (p *Property) Values() []string { return p.values }

// IsInt reports whether p's values are a range of integers.
func (p *Property) IsInt() bool { return p.isInt }

// Positions of a boolean property's values. The game lists true first.
const (
	trueIndex = iota
	falseIndex
)

func boolean(name string) *Property {
	return &Property{name: name, values: []string{"true", "false"}, usual: falseIndex}
}

func integer(name string, least, most int32) *Property {
	p := &Property{name: name, isInt: true, least: least}
	for n := least; n <= most; n++ {
		p.values = append(p.values, strconv.Itoa(int(n)))
	}
	return p
}

// choice makes a property from values separated by spaces.
func choice(name, values string) *Property {
	return &Property{name: name, values: strings.Fields(values)}
}

func pointing(name string, directions ...geom.Direction) *Property {
	p := &Property{name: name, directions: directions}
	for _, d := range directions {
		p.values = append(p.values, d.String())
	}
	return p
}

func (p *Property) usually(value string) *Property {
	p.usual = slices.Index(p.values, value)
	return p
}

// perSide makes one property for each of the directions, named after it.
func perSide(directions []geom.Direction, property func(name string) *Property) (sides [6]*Property) {
	for _, d := range directions {
		sides[d] = property(d.String())
	}
	return sides
}

// Side returns the boolean property that is named after d, as vines, lichen,
// fences and mushroom blocks have.
func Side(d geom.Direction) *Property { return booleanSides[d] }

// WallSide returns the none, low or tall property of walls and pale moss carpet
// that is named after d, which must be horizontal.
func WallSide(d geom.Direction) *Property { return wallSides[d] }

// WireSide returns the up, side or none property of redstone wire that is named
// after d, which must be horizontal.
func WireSide(d geom.Direction) *Property { return wireSides[d] }

var (
	booleanSides = perSide(geom.Directions[:], boolean)
	wallSides    = perSide(geom.Horizontals[:], func(name string) *Property { return choice(name, "none low tall") })
	wireSides    = perSide(geom.Horizontals[:], func(name string) *Property { return choice(name, "up side none").usually("none") })
)

// The properties that generation reads or sets. Block.Property finds the rest,
// and those such as age whose range differs from block to block.
var (
	Axis              = choice("axis", "x y z").usually("y")
	Facing            = pointing("facing", geom.North, geom.East, geom.South, geom.West, geom.Up, geom.Down)
	HorizontalFacing  = pointing("facing", geom.North, geom.South, geom.West, geom.East)
	VerticalDirection = pointing("vertical_direction", geom.Up, geom.Down)

	Bottom      = boolean("bottom")
	Extended    = boolean("extended")
	Hanging     = boolean("hanging")
	InWall      = boolean("in_wall")
	Persistent  = boolean("persistent")
	Snowy       = boolean("snowy")
	Tip         = boolean("tip").usually("true")
	Waterlogged = boolean("waterlogged")

	Distance            = integer("distance", 1, 7).usually("7") // of leaves from a log
	Layers              = integer("layers", 1, 8)
	ScaffoldingDistance = integer("distance", 0, 7).usually("7")

	AttachFace     = choice("face", "floor wall ceiling").usually("wall")
	BellAttachment = choice("attachment", "floor ceiling single_wall double_wall")
	Half           = choice("half", "upper lower").usually("lower") // of double plants and doors
	PistonType     = choice("type", "normal sticky")
	SlabType       = choice("type", "top bottom double").usually("bottom")
	StairsHalf     = choice("half", "top bottom").usually("bottom") // also of trapdoors
	StairsShape    = choice("shape", "straight inner_left inner_right outer_left outer_right")
	Thickness      = choice("thickness", "tip_merge tip frustum middle base").usually("tip")
)

// Properties that several kinds share, or that a shape or a rotation reads.
var (
	attached  = boolean("attached")
	berries   = boolean("berries")
	eye       = boolean("eye")
	lit       = boolean("lit")
	ominous   = boolean("ominous")
	open      = boolean("open")
	powered   = boolean("powered")
	triggered = boolean("triggered")

	ageTo1     = integer("age", 0, 1)
	ageTo3     = integer("age", 0, 3)
	ageTo4     = integer("age", 0, 4)
	ageTo7     = integer("age", 0, 7)
	ageTo15    = integer("age", 0, 15)
	ageTo25    = integer("age", 0, 25)
	bites      = integer("bites", 0, 6)
	hatch      = integer("hatch", 0, 2)
	blockLevel = integer("level", 0, 15) // of water, lava and light
	power      = integer("power", 0, 15)
	rotation   = integer("rotation", 0, 15)
	stage      = integer("stage", 0, 1)

	chestType    = choice("type", "single left right")
	hinge        = choice("hinge", "left right")
	hopperFacing = pointing("facing", geom.Down, geom.North, geom.South, geom.West, geom.East)
	portalAxis   = choice("axis", "x z")
	sensorPhase  = choice("sculk_sensor_phase", "inactive active cooldown")
	tilt         = choice("tilt", "none unstable partial full")

	straightTrack = choice("shape", straightTracks)
	curvedTrack   = choice("shape", straightTracks+" south_east south_west north_west north_east")
	orientation   = choice("orientation", "down_east down_north down_south down_west up_east up_north up_south up_west "+
		"west_up east_up north_up south_up").usually("north_up")
)

const straightTracks = "north_south east_west ascending_east ascending_west ascending_north ascending_south"

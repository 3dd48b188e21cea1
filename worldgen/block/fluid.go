package block

import (
	"slices"
	"strconv"

	"hzsh/worldgen/resource"
)

// Fluid is a type of fluid. A source and its flow are different fluids.
type Fluid uint8

// The five fluids, in the game's order.
const (
	NoFluid Fluid = iota
	FlowingWaterFluid
	WaterFluid
	FlowingLavaFluid
	LavaFluid
)

var (
	fluidNames = []string{"empty", "flowing_water", "water", "flowing_lava", "lava"}
	fluidIDs   = qualifyAll(fluidNames)
)

// Names lists the fluids' ids without their namespace, by number.
func (Fluid) Names() []string { return fluidNames }

// String returns f's id with its namespace.
func (f Fluid) String() string { return fluidIDs[f] }

// FluidSet is a set of fluids. The zero value is empty.
type FluidSet uint8

// Has reports whether f is in the set.
func (set FluidSet) Has(f Fluid) bool { return set>>f&1 != 0 }

// With returns the set with f added.
func (set FluidSet) With(f Fluid) FluidSet { return set | 1<<f }

// FluidState is the fluid in one block. The zero value is no fluid.
type FluidState struct {
	fluid   Fluid
	amount  uint8
	falling bool
}

const fullAmount = 8

var (
	stillWater = FluidState{fluid: WaterFluid, amount: fullAmount}

	fluidFalling = boolean("falling")
	fluidLevel   = integer("level", 1, fullAmount)
)

// DefaultFluidState returns the state that f has when no property is given.
// The game takes each property's first value, so even a source is falling.
func DefaultFluidState(f Fluid) FluidState {
	switch f {
	case WaterFluid, LavaFluid:
		return FluidState{f, fullAmount, true}
	case FlowingWaterFluid, FlowingLavaFluid:
		return FluidState{f, 1, true}
	}
	return FluidState{}
}

// Fluid returns the fluid that s holds.
func (s State) Fluid() FluidState { return states[s].fluid }

// Fluid returns the type of fluid.
func (f FluidState) Fluid() Fluid { return f.fluid }

// Amount returns how much fluid there is, from 0 for none to 8 for a full block.
func (f FluidState) Amount() int32 { return int32(f.amount) }

// Falling reports whether the fluid is marked as fed from above.
func (f FluidState) Falling() bool { return f.falling }

// IsEmpty reports whether there is no fluid.
func (f FluidState) IsEmpty() bool { return f.fluid == NoFluid }

// IsSource reports whether f is a source of water or of lava.
func (f FluidState) IsSource() bool { return f.fluid == WaterFluid || f.fluid == LavaFluid }

// IsWater reports whether f is water, as a source or flowing.
func (f FluidState) IsWater() bool { return f.fluid == WaterFluid || f.fluid == FlowingWaterFluid }

// IsLava reports whether f is lava, as a source or flowing.
func (f FluidState) IsLava() bool { return f.fluid == LavaFluid || f.fluid == FlowingLavaFluid }

// Height returns the fluid's own height as a fraction of the block: 8/9 for a source.
func (f FluidState) Height() float32 { return float32(f.amount) / 9 }

// Block returns the block that holds f and nothing else.
func (f FluidState) Block() State {
	if f.IsEmpty() {
		return Air
	}
	s := Water
	if f.IsLava() {
		s = Lava
	}
	if f.IsSource() {
		return s
	}
	level := fullAmount - int(f.amount)
	if f.falling {
		level += fullAmount
	}
	return s.withIndex(blockLevel, level)
}

// Pairs returns f's properties and their values, in name order.
func (f FluidState) Pairs() []Pair {
	if f.IsEmpty() {
		return nil
	}
	pairs := []Pair{{fluidFalling.name, strconv.FormatBool(f.falling)}}
	if !f.IsSource() {
		pairs = append(pairs, Pair{fluidLevel.name, strconv.Itoa(int(f.amount))})
	}
	return pairs
}

// Set returns f with the property named key set.
func (f FluidState) Set(key, value string) (FluidState, error) {
	if !slices.ContainsFunc(f.Pairs(), func(p Pair) bool { return p.Key == key }) {
		return f, unknownProperty(f.fluid.String(), key, f.Pairs())
	}
	p := fluidLevel
	if key == fluidFalling.name {
		p = fluidFalling
	}
	switch i := slices.Index(p.values, value); {
	case i < 0:
		return f, p.badValue(f.fluid.String(), value)
	case p == fluidFalling:
		f.falling = i == trueIndex
	default:
		f.amount = uint8(p.least) + uint8(i)
	}
	return f, nil
}

func (f FluidState) String() string { return notation(f.fluid.String(), f.Pairs()) }

// A fluidRule says what fluid each state of a kind holds.
type fluidRule func(State) FluidState

func whenWaterlogged(s State) FluidState {
	if s.Bool(Waterlogged) {
		return stillWater
	}
	return FluidState{}
}

func alwaysWater(State) FluidState { return stillWater }

// grateWater is the one waterlogging whose source the game marks as falling.
func grateWater(s State) FluidState {
	f := whenWaterlogged(s)
	f.falling = !f.IsEmpty()
	return f
}

// byLevel reads a liquid block's level: 0 is the source, 1 to 7 ever less of
// the flow, and the rest a full falling column.
func byLevel(source, flow Fluid) fluidRule {
	return func(s State) FluidState {
		switch level := uint8(s.Int(blockLevel)); {
		case level == 0:
			return FluidState{source, fullAmount, false}
		case level < fullAmount:
			return FluidState{flow, fullAmount - level, false}
		}
		return FluidState{flow, fullAmount, true}
	}
}

func qualifyAll(names []string) (ids []string) {
	for _, name := range names {
		ids = append(ids, resource.Qualify(name))
	}
	return ids
}

package explain

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

// evidence is what a modifier saw of the world while it had one position. If it
// drops the position, the evidence tells why.
type evidence struct {
	biome string // the last that was asked for
	tests int    // how many outermost predicates have answered
	depth int    // how many predicates have begun and not ended

	// These are about the predicate that began last.
	reads []read
	light light

	hasParts bool // the predicate that is about to end asked others
	decisive loss // what settled the last predicate's answer

	predicates map[codec.Definition]*predicateInfo // kept from one position to the next
}

type read struct {
	pos   geom.Pos
	state block.State
}

// predicateInfo is what is known of a predicate before it runs.
type predicateInfo struct {
	predicate.Traits
	supportSide geom.Direction // where the block that it Supports chiefly needs something
}

func (v *evidence) reset() { *v = evidence{reads: v.reads[:0], predicates: v.predicates} }

func (v *evidence) observe(e *world.Event) {
	switch e.Kind {
	case world.OnBiome:
		v.biome = e.Biome.String()
	case world.OnRead:
		if v.depth > 0 {
			v.reads = append(v.reads, read{e.Pos, e.State})
		}
	case world.OnQuery:
		if e.Text == world.QueryBrightness {
			v.light = light{asked: true, level: e.Value}
		}
	case world.OnBeginTest:
		v.reads = v.reads[:0]
		v.light = light{}
		v.hasParts = false
		v.depth++
	case world.OnEndTest:
		if v.hasParts {
			v.endCompound(e)
		} else {
			v.endSimple(e)
		}
		v.hasParts = true // for the predicate around this one
		v.depth--
		if v.depth == 0 {
			v.tests++
		}
	}
}

// endCompound leaves the blame with the last part that was asked, unless it took
// all the parts to give the answer.
func (v *evidence) endCompound(e *world.Event) {
	logic := v.infoOf(e.Def).Logic
	if logic == predicate.Any && !e.OK || logic == predicate.All && e.OK {
		v.decisive.cause = cause{predicate: e.Def, held: e.OK}
	}
}

// endSimple blames a predicate that asked no other, and notes what it found.
func (v *evidence) endSimple(e *world.Event) {
	info := v.infoOf(e.Def)
	v.decisive = loss{cause: cause{predicate: e.Def, held: e.OK, light: v.light}, y: e.Pos.Y}
	if info.AsksBiome {
		v.decisive.found = v.biome
	}
	if len(v.reads) == 0 {
		return
	}
	seen := v.reads[len(v.reads)-1]
	if info.Supports != nil {
		support := e.Pos.Add(info.Offset).Side(info.supportSide)
		if info.supportSide == geom.Down && seen.pos == support && !e.OK && !v.light.asked {
			v.decisive.kind = wrongGround
		}
		if i := slices.IndexFunc(v.reads, func(r read) bool { return r.pos == support }); i >= 0 {
			seen = v.reads[i]
		}
	}
	v.decisive.found = seen.state.Block().Name()
	v.decisive.y = seen.pos.Y
}

// infoOf returns zero traits for a rule test or a state provider, which a script's
// predicate may ask.
func (v *evidence) infoOf(def codec.Definition) *predicateInfo {
	if info := v.predicates[def]; info != nil {
		return info
	}
	info := new(predicateInfo)
	if p, ok := def.(predicate.Predicate); ok {
		info.Traits = predicate.TraitsOf(p)
	}
	if info.Supports != nil {
		_, info.supportSide = survival.Needs(*info.Supports)
	}
	v.predicates[def] = info
	return info
}

// explain says why a modifier with the given traits made nothing of a position.
func (v *evidence) explain(traits *placement.ModifierTraits, p geom.Pos) loss {
	l := loss{y: p.Y}
	switch {
	case traits.Requires != nil:
		l = v.decisive
	case traits.Scans && v.tests == 1:
		l = v.decisive
		l.atStart = true
	case traits.ChecksListing:
		l.kind = wrongBiome
		l.found = v.biome
	case traits.Off:
		l.kind = switchedOff
	case traits.ByChance:
		l.kind = byChance
	}
	return l
}

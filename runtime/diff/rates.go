package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hzsh/runtime/sampling"
	"hzsh/runtime/scenario"
	"hzsh/runtime/stats"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

// This file measures what differs on generated terrain, which takes far longer than finding
// out that it differs. Features that belong in the same biomes share their plots.

// A realGround is the generated terrain of a dimension in both versions. A version that lacks the dimension has nil.
type realGround struct {
	old, new *scenario.Scenario
	differs  bool // the two have other terrain
}

// groundOf returns nil if the comparison is not on generated terrain, or the dimension's cannot be had.
func (c *comparison) groundOf(ctx context.Context, dimension string) *realGround {
	if g, known := c.grounds[dimension]; known || !c.isReal {
		return g
	}
	c.grounds[dimension] = nil
	var sides [2]*scenario.Scenario
	for i, ws := range []*workspace.Workspace{c.old, c.new} {
		registry, _ := ws.Registry() // which has loaded
		if !slices.Contains(registry.DimensionIDs(), dimension) {
			continue
		}
		s, err := c.realScenario(ctx, ws, dimension)
		if err != nil || s == nil {
			return nil
		}
		if _, err := s.World.Registry().Order(dimension); err != nil {
			return nil
		}
		sides[i] = s
	}
	g := &realGround{old: sides[0], new: sides[1]}
	g.differs = g.old != nil && g.new != nil && g.old.Ground.Terrain.Digest() != g.new.Ground.Terrain.Digest()
	c.grounds[dimension] = g
	return g
}

// groundOfUnlisted is groundOf for a placed feature that no biome lists, in the dimension where hzsh stats would measure it.
func (c *comparison) groundOfUnlisted(ctx context.Context, p *pair) *realGround {
	l, ws := p.new, c.new
	if l == nil {
		l, ws = p.old, c.old
	}
	if !c.isReal || p.old.failure() != nil || p.new.failure() != nil {
		return nil
	}
	s, err := scenario.ChooseReal(ctx, c.where(ws), scenario.Goal{Purpose: scenario.Measuring, Features: []codec.Definition{l.what}})
	if err != nil || s == nil {
		return nil
	}
	g := c.groundOf(ctx, s.World.Blocks().Dimension().Name)
	if g == nil || g.old == nil && p.old != nil || g.new == nil && p.new != nil {
		return nil
	}
	return g
}

// realScenario is what hzsh stats would choose for all of a dimension in one version.
func (c *comparison) realScenario(ctx context.Context, ws *workspace.Workspace, dimension string) (*scenario.Scenario, error) {
	where := c.where(ws)
	where.Spec.Dimension = dimension
	where.Spec.Biome = ""
	return scenario.ChooseReal(ctx, where, scenario.Goal{Purpose: scenario.Measuring})
}

// A group is some features that are measured in the same plots.
type group struct {
	ground  *realGround
	biomes  []string // nil for all
	onTop   bool
	listed  bool
	members []member
}

type member struct {
	*pair
	change *Change
}

// needsRates reports whether a pair is worth measuring, given its verdict from other ground.
func (p *pair) needsRates(verdict Verdict) bool {
	return p.ground != nil && verdict != Broken && (p.ground.differs || verdict != "" && verdict != Moved)
}

// join adds a member to the group that it belongs in, which may be a new one.
func (c *comparison) join(groups []*group, m member) []*group {
	own := &group{ground: m.ground, listed: m.notIn == ""}
	if c.biome != "" {
		own.biomes = []string{c.biome}
	} else if own.listed && !m.ground.differs { // otherwise a biome need not lie in the same place in both
		own.onTop = true
		for _, l := range []*listed{m.old, m.new} {
			if l != nil {
				own.biomes = union(own.biomes, l.biomes)
				own.onTop = own.onTop && scenario.StartsOnSurface(l.what)
			}
		}
		slices.Sort(own.biomes)
		if len(own.biomes) == len(m.ground.either().Ground.Terrain.Outline().Biomes) {
			own.biomes = nil
			own.onTop = false
		}
	}
	i := slices.IndexFunc(groups, func(g *group) bool {
		repeats := slices.ContainsFunc(g.members, func(other member) bool { return other.name == m.name }) // in another step
		return g.ground == own.ground && g.listed == own.listed && g.onTop == own.onTop && slices.Equal(g.biomes, own.biomes) && !repeats
	})
	if i < 0 {
		i = len(groups)
		groups = append(groups, own)
	}
	groups[i].members = append(groups[i].members, m)
	return groups
}

func (g *realGround) either() *scenario.Scenario { return cmp.Or(g.new, g.old) }

// leastWork is that of one group, however many there are.
const leastWork = stats.UsualWork / 7 // eight plots

// measureGroups gives the groups' changes their figures, and the verdicts that follow.
func (c *comparison) measureGroups(ctx context.Context, groups []*group) {
	for i, g := range groups {
		if ctx.Err() != nil {
			return
		}
		sample := stats.Sample{
			Ground: sampling.Ground{Terrain: g.ground.either().Ground.Terrain, Biomes: g.biomes, OnTop: g.onTop},
			Chunks: c.chunks.Number(), Work: max(stats.UsualWork/int64(len(groups)), leastWork),
		}
		if c.chunks.NamesArea() {
			area, _ := c.chunks.About(geom.ChunkPos{}, 0) // which has been checked
			sample.Area = &area
		}
		sample.Jobs = c.pace.Jobs
		sample.Progress = func(done, total int64) {
			c.pace.Report(100*(int64(i)*total+done)/(int64(len(groups))*total), 100)
		}
		// Where one feature fails, all that run with it do. The others are then measured alone.
		err := c.measureGroup(ctx, sample, g, g.members, c.alone)
		if err != nil && ctx.Err() == nil && !errors.Is(err, sampling.ErrNotFound) {
			c.measureSingly(ctx, sample, g)
		}
	}
}

func (c *comparison) measureSingly(ctx context.Context, sample stats.Sample, g *group) {
	sample.Work = leastWork
	for _, m := range g.members {
		err := c.measureGroup(ctx, sample, g, []member{m}, true)
		if err != nil && ctx.Err() == nil {
			m.change.Verdict = Broken
			m.change.Error = fmt.Sprint("on generated terrain: ", err)
		}
	}
}

// A reading is one subject of a sample: one version of a member, amid the other features or alone.
type reading struct {
	member       int
	isNew, alone bool
}

func (c *comparison) measureGroup(ctx context.Context, sample stats.Sample, g *group, members []member, alone bool) error {
	var readings []reading
	for _, isNew := range []bool{false, true} {
		runs, more := g.runsOf(members, isNew, alone)
		sample.Runs = append(sample.Runs, runs...)
		readings = append(readings, more...)
	}
	reports, err := sample.Measure(ctx)
	if err != nil {
		return err
	}
	found := map[reading]*stats.Report{}
	for i, r := range reports {
		found[readings[i]] = r
	}
	for i, m := range members {
		change := m.change
		change.World = summary.WorldOf(g.ground.either().World)
		change.Old = versionOf(m.old, found[reading{i, false, alone}])
		change.New = versionOf(m.new, found[reading{i, true, alone}])
		if !g.listed {
			setSlot(change.Old, g.ground.old, m.old)
			setSlot(change.New, g.ground.new, m.new)
		}
		older, newer := found[reading{i, false, true}], found[reading{i, true, true}]
		switch {
		case m.old == nil || m.new == nil:
		case g.ground.differs && change.Old.digest != change.New.digest:
			change.Verdict = Changed
		case m.isInDoubt() && older.Digest != newer.Digest:
			change.Verdict = Changed
		}
	}
	return nil
}

// setSlot gives a version, which may be nil, the step and index that a feature in no biome ran at.
func setSlot(v *Version, in *scenario.Scenario, l *listed) {
	if v != nil {
		slot := in.World.SlotOf(l.what)
		v.Step = slot.Step
		v.Index = slot.Index
	}
}

// isInDoubt reports whether the member's edit, which did nothing on other ground, may yet
// do something here. Only runs of it alone can tell, since the other features may differ too.
func (m member) isInDoubt() bool { return m.change.Verdict == Edited && !m.moved() }

// runsOf returns the runs of one version of some members, and the reading that each of their subjects is.
func (g *group) runsOf(members []member, isNew, alone bool) (runs []stats.Run, readings []reading) {
	own, pick := g.ground.old, func(m member) *listed { return m.old }
	if isNew {
		own = g.ground.new
		pick = func(m member) *listed { return m.new }
	}
	if own == nil {
		return nil, nil
	}
	// If the terrain is the same, it is made once for both.
	blank := stats.Run{World: own.World}
	if !g.ground.differs {
		blank = stats.Run{World: g.ground.either().World, Packs: own.World.Workspace()}
	}
	amid := blank
	amid.Task.Amid = true
	var amidReadings []reading
	for i, m := range members {
		l := pick(m)
		if l == nil {
			continue
		}
		subject := stats.Subject{Features: []codec.Definition{l.what}}
		feature := survey.Feature{What: l.what, Slot: l.Slot}
		feature.Spot.Pos.Y = own.World.Blocks().Dimension().MinY
		if !g.listed {
			feature.Slot = own.World.SlotOf(l.what)
			amid.Task.Features = append(amid.Task.Features, feature)
		}
		amid.Subjects = append(amid.Subjects, subject)
		amidReadings = append(amidReadings, reading{i, isNew, false})
		if alone || m.isInDoubt() {
			run := blank
			run.Task.Features = []survey.Feature{feature}
			run.Subjects = []stats.Subject{subject}
			runs = append(runs, run)
			readings = append(readings, reading{i, isNew, true})
		}
	}
	if alone || amid.Subjects == nil {
		return runs, readings
	}
	return append(runs, amid), append(readings, amidReadings...)
}

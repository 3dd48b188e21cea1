package explain

import (
	"cmp"
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/runtime/outline"
	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// Funnel sums up what has been seen so far.
func (r *Recorder) Funnel() *Funnel {
	f := &Funnel{Features: r.Features(), Rejections: make([]Rejection, len(r.rejections)), Unlisted: r.unlisted}
	for i, lost := range r.rejections {
		f.Rejections[i] = Rejection{
			Pos:     trace.PointOf(lost.pos),
			Feature: lost.root.name,
			Stage:   lost.stage.label(),
			Reason:  withFound(lost.cause.text(lost.stage.def), outline.Short(lost.found)),
			Writes:  lost.writes,
			Visit:   lost.visit,
		}
	}
	return f
}

// Features returns those of the Funnel, and spares putting each rejection into words.
func (r *Recorder) Features() []*Feature {
	features := []*Feature{}
	for _, root := range r.roots {
		features = append(features, r.feature(root))
	}
	return features
}

// Rejected returns the number of the Funnel's rejections.
func (r *Recorder) Rejected() int { return len(r.rejections) }

// ChangedBlock reports whether any run so far has changed a block.
func (r *Recorder) ChangedBlock() bool { return r.writes.changed > 0 }

func (r *Recorder) feature(root *root) *Feature {
	f := &Feature{
		Name:      root.name,
		Chunks:    root.in,
		Attempts:  root.origins.count,
		Blocks:    root.blocks,
		FarWrites: root.far.count,
		Stages:    []*Stage{}, // never null in JSON
		Warnings:  r.warnings(root),
	}
	top := root.stage()
	if top.Kind == trace.Feature {
		f.Stages = append(f.Stages, top)
	} else {
		f.Stages = append(f.Stages, top.Stages...)
	}
	f.Verdict = verdict(f, root.failure)
	return f
}

func (t *tally) stage() *Stage {
	s := &Stage{
		Def:     t.def,
		Type:    t.def.Meta().Type().Name,
		ID:      t.def.Meta().ID(),
		Label:   t.label(),
		In:      t.in,
		Out:     t.out,
		Blocks:  t.blocks,
		Detail:  t.detail(),
		Reasons: t.reasons.ranked(t.def),
		Notes:   t.notes.ranked(t.def),
	}
	switch def := t.def.(type) {
	case placement.Feature:
		s.Kind = trace.Feature
		s.Stages = nestedStages(def, t.children)
	case placement.Modifier:
		s.Kind = trace.Modifier
		s.Stages = stagesOf(t.children)
	default:
		s.Kind = trace.PlacedFeature
		s.Stages = stagesOf(t.children)
	}
	return s
}

func stagesOf(tallies []*tally) []*Stage {
	var stages []*Stage
	for _, t := range tallies {
		stages = append(stages, t.stage())
	}
	return stages
}

// nestedStages returns the stages of what a feature ran, in the order that its file
// lists them. If it picks among them, those that had no turn follow.
func nestedStages(f placement.Feature, ran []*tally) []*Stage {
	if len(ran) == 0 {
		return nil
	}
	listed := lint.Nested(f)
	index := func(s *Stage) int {
		return slices.IndexFunc(listed, func(placed *placement.Placed) bool { return placed == s.Def })
	}
	stages := stagesOf(ran)
	slices.SortStableFunc(stages, func(a, b *Stage) int { return cmp.Compare(index(a), index(b)) })
	if placement.TraitsOfFeature(f).Shares == nil {
		return stages
	}
	for _, placed := range listed {
		if !slices.ContainsFunc(ran, func(t *tally) bool { return t.def == placed }) {
			stages = append(stages, neverPicked(placed))
		}
	}
	return stages
}

func neverPicked(placed *placement.Placed) *Stage {
	empty := tally{def: placed}
	s := empty.stage()
	s.Detail = "never picked"
	if s.ID == "" {
		s.Label = labelOf(placed.Feature)
	}
	return s
}

// detail says where a modifier's positions went, or where it looked.
func (t *tally) detail() string {
	switch {
	case t.movedY:
		return "y " + t.y.String()
	case t.biome != "" && len(t.reasons) == 0:
		return fmt.Sprintf("%s at y %v", outline.Short(t.biome), t.y)
	}
	return ""
}

func (t *tally) label() string {
	if t.cachedLabel == "" {
		t.cachedLabel = labelOf(t.def)
	}
	return t.cachedLabel
}

// labelOf names a stage by its id, or else by its type and the field that has the
// label tag. A modifier that only tests a predicate goes by that predicate.
func labelOf(def codec.Definition) string {
	meta := def.Meta()
	if meta.Label() != "" || meta.ID() != "" {
		return outline.Short(meta.Title())
	}
	if field := codec.LabelValue(def); field != nil {
		const longest = 24
		if text := outline.Value(field); len(text) <= longest {
			return meta.Title() + " " + text
		}
	}
	if m, ok := def.(placement.Modifier); ok {
		if required := placement.TraitsOfModifier(m).Requires; required != nil {
			return labelOf(required)
		}
	}
	return meta.Title()
}

package dated

import (
	"errors"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// A File is some JSON as it was written, and the versions that are to read it.
type File struct {
	ID              string
	Root            *jsontree.Node
	Lowest, Highest upgrade.Format
	WrittenFor      upgrade.Format // the one among them whose words are preferred
	HasMods         bool
}

// A Verdict is what the versions make of a file.
type Verdict struct {
	Errors   codec.Problems // no version loads the file
	Forgiven codec.Problems // mistakes in spite of which the game loads it
	Warnings codec.Problems
	// Partial is what only some of the versions refuse or ignore, lowest version first.
	Partial []Partial
}

// A Partial is a problem that some versions have, and others do not.
type Partial struct {
	*codec.Problem
	Format  upgrade.Format // the first that has it
	Refused bool           // or else a key is ignored
	Lasts   bool           // the highest version has it too
}

// Read decodes a file as a T. The value is that of the version it was written for. After a
// problem, even one that the game forgives, parts of the value may be zero.
func Read[T any](schema *codec.Schema, resolver Resolver, file File) (T, Verdict) {
	var value T
	var readings []*reading
	var preferred *reading
	for format := file.Lowest; format <= file.Highest; {
		r := &reading{Resolver: resolver, file: &file, format: format, next: Always}
		r.outcomes = map[jsontree.Place]string{}
		r.forgiven = map[*codec.Problem]bool{}
		decoded, err := codec.DecodeValue[T](codec.Codec{Schema: schema, Resolver: r, Warn: r.warn}, file.ID, file.Root)
		r.forgiveModded()
		r.fail(err)
		if preferred == nil || format <= file.WrittenFor {
			value = decoded
			preferred = r
		}
		readings = append(readings, r)
		format = r.next
	}
	return value, judge(readings, preferred)
}

func (r *reading) warn(p *codec.Problem) { r.warnings = append(r.warnings, p) }

// forgiveModded keeps what is a mod's from being called fatal where the game would go on without it.
func (r *reading) forgiveModded() {
	for _, p := range r.warnings {
		if outcome, isForgiven := r.outcomes[p.Place]; isForgiven && p.Modded && !r.file.HasMods {
			p.Message += "; without the mod, " + outcome
			r.forgiven[p] = true
		}
	}
}

func (r *reading) fail(err error) {
	problems, _ := errors.AsType[codec.Problems](err)
	for _, p := range problems {
		outcome, isForgiven := r.outcomes[p.Place]
		if !isForgiven {
			r.errors = append(r.errors, p)
			continue
		}
		warning := *p
		warning.Message += "; " + outcome
		r.warnings = append(r.warnings, &warning)
		r.forgiven[&warning] = true
	}
}

// A mistake is the same for all versions, though they may put it in other words.
type mistake struct {
	place   jsontree.Place
	missing string
}

func mistakeOf(p *codec.Problem) mistake {
	if p.MissingField {
		return mistake{p.Place, p.Message}
	}
	return mistake{place: p.Place}
}

func judge(readings []*reading, preferred *reading) Verdict {
	v := Verdict{Errors: errorsOfAll(readings, preferred)}
	said := map[mistake]bool{}
	for _, p := range v.Errors {
		said[mistakeOf(p)] = true
	}
	warned := tally(readings, func(r *reading) codec.Problems { return r.warnings })
	lasting := tally(readings[len(readings)-1:], func(r *reading) codec.Problems { return slices.Concat(r.errors, r.warnings) })
	for i, r := range readings {
		for _, p := range slices.Concat(r.errors, r.warnings) {
			switch {
			case said[mistakeOf(p)]:
			case slices.Contains(r.errors, p):
				v.Partial = append(v.Partial, Partial{p, r.format, true, lasting[mistakeOf(p)] > 0})
			case r.forgiven[p]:
				v.Forgiven = append(v.Forgiven, p)
			case p.Code != codec.UnknownField || warned[mistakeOf(p)] == len(readings):
				v.Warnings = append(v.Warnings, p)
			case i > 0 && lasting[mistakeOf(p)] > 0:
				v.Partial = append(v.Partial, Partial{p, r.format, false, true})
			default:
				// A key that a later version reads is meant for that one.
			}
			said[mistakeOf(p)] = true
		}
	}
	return v
}

// errorsOfAll returns why no version loads the file, or nothing if one does.
func errorsOfAll(readings []*reading, preferred *reading) codec.Problems {
	if slices.ContainsFunc(readings, func(r *reading) bool { return len(r.errors) == 0 }) {
		return nil
	}
	refusing := tally(readings, func(r *reading) codec.Problems { return r.errors })
	isPartial := func(p *codec.Problem) bool { return refusing[mistakeOf(p)] < len(readings) }
	if common := slices.DeleteFunc(slices.Clone(preferred.errors), isPartial); len(common) > 0 {
		return common
	}
	return preferred.errors // each version has a reason of its own
}

// tally counts the readings that have each mistake.
func tally(readings []*reading, problemsOf func(*reading) codec.Problems) map[mistake]int {
	counts := map[mistake]int{}
	for _, r := range readings {
		own := map[mistake]bool{}
		for _, p := range problemsOf(r) {
			own[mistakeOf(p)] = true
		}
		for m := range own {
			counts[m]++
		}
	}
	return counts
}

package replay

import (
	"context"
	"slices"

	"hzsh/runtime/survey"
)

// This file gives the search more than one core. It tries each swap in two ways, and mostly
// rejects both, so the decorations for both are made side by side and put by. One is used only
// for the very input that it was made from, and only then counts as work, so the search takes
// the same course on any number of cores. Preparing later swaps too would gain no time: each
// swap that is kept spoils them.

// prepare makes the decorations that trying some orders will need, if each is rejected.
func (f *search) prepare(orders [][]*site) {
	// A decoration may need the effect of another, so they are made in rounds.
	for {
		var inputs []input
		for _, order := range orders {
			for _, in := range f.nextInputs(order) {
				if !slices.Contains(inputs, in) {
					inputs = append(inputs, in)
				}
			}
		}
		if len(inputs) == 0 || !f.putBy(inputs) {
			return
		}
	}
}

// putBy reports whether all the decorations succeeded. The search meets a failure again if it matters.
func (f *search) putBy(inputs []input) bool {
	made := 0
	decorate := func(_ context.Context, in input) *effect {
		e, _ := f.decorate(in)
		return e
	}
	for e := range survey.InOrder(f.ctx, f.jobs, slices.Values(inputs), decorate) {
		if e == nil {
			break
		}
		f.ahead[inputs[made]] = inputs[made].site.intern(e)
		made++
	}
	return made == len(inputs)
}

// nextInputs rehearses try. It returns the decorations that are missing and can be made
// now, and leaves the sites as they were.
func (f *search) nextInputs(order []*site) []input {
	moved, _ := f.movedBy(order)
	old := f.order
	effects := make([]*effect, len(moved))
	for i, s := range moved {
		effects[i] = s.effect
	}
	missing := f.rehearse(moved)
	f.setOrder(order)
	missing = append(missing, f.rehearse(moved)...)
	f.setOrder(old)
	for i, s := range moved {
		s.effect = effects[i]
	}
	return missing
}

// rehearse updates some sites as far as it can without decorating. Those that it cannot
// are left with no effect, and so are those that wait for them.
func (f *search) rehearse(sites []*site) (missing []input) {
	for _, s := range byRank(sites) {
		s.effect = nil
		waits := func(near *site) bool { return near != nil && near.rank < s.rank && near.effect == nil }
		if slices.ContainsFunc(s.around[:], waits) {
			continue
		}
		s.effect = s.effects[s.before()]
		if s.effect != nil {
			continue
		}
		in := s.input()
		s.effect = f.ahead[in]
		if s.effect == nil {
			missing = append(missing, in)
		}
	}
	return missing
}

package trace

import (
	"context"

	"hzsh/worldgen/world"
)

// A Stepper goes through a finished run, forward and back, and keeps a world
// whose blocks are as they were just after the current event.
type Stepper struct {
	trace  *Trace
	blocks *world.World
	writes map[*Node]*world.Event
	done   int // the nodes that have happened
}

// NewStepper returns a stepper that stands before the log's first event. It forks
// before, the world that the run started with.
func NewStepper(log *Log, before *world.World) *Stepper {
	s := &Stepper{trace: log.Tree(), blocks: before.Fork(), writes: map[*Node]*world.Event{}}
	nodes := s.trace.only([]Kind{Written})
	for i := range log.Events {
		if e := &log.Events[i]; e.Kind == world.OnWrite {
			if e.OK && !before.Dimension().Outside(e.Pos.Y) {
				s.writes[nodes[0]] = e
			}
			nodes = nodes[1:]
		}
	}
	return s
}

// Progress returns how many events have happened, and how many there are.
func (s *Stepper) Progress() (done, total int) { return s.done, len(s.trace.Nodes) }

// Current returns the event that happened last, or nil before the first.
func (s *Stepper) Current() *Node {
	if s.done == 0 {
		return nil
	}
	return s.trace.Nodes[s.done-1]
}

// World returns a fork of the world as it stands.
func (s *Stepper) World() *world.World { return s.blocks.Fork() }

// Next goes on to the next event that matches, or with a nil filter to the very
// next. If there is none, it goes to the end and reports false.
func (s *Stepper) Next(ctx context.Context, filter Filter) (bool, error) {
	for s.done < len(s.trace.Nodes) {
		s.done++
		if e := s.writes[s.Current()]; e != nil {
			if err := s.blocks.Set(ctx, e.Pos, e.State); err != nil {
				return false, err
			}
		}
		if filter == nil || filter.Matches(s.Current()) {
			return true, nil
		}
	}
	return false, nil
}

// Back is Next in reverse.
func (s *Stepper) Back(ctx context.Context, filter Filter) (bool, error) {
	for s.done > 0 {
		if e := s.writes[s.Current()]; e != nil {
			if err := s.blocks.Set(ctx, e.Pos, e.Before); err != nil {
				return false, err
			}
		}
		s.done--
		if s.done > 0 && (filter == nil || filter.Matches(s.Current())) {
			return true, nil
		}
	}
	return false, nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"hzsh/lang/notation"
	"hzsh/runtime/output"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

type traceFlags struct {
	Trace  bool    `help:"Print the tree of what happened, in place of the result."`
	Depth  *uint16 `placeholder:"N" help:"Print that many levels of the trace, in full; 0 is all. Implies --trace."`
	Filter string  `placeholder:"FILTER" help:"Print only such events, as in 'write y>=70' or 'draw or note'. Implies --trace."`
}

// view returns nil if no trace is wanted.
func (f traceFlags) view(format formatFlag) (*trace.View, error) {
	filter, err := parseFlag("--filter", f.Filter, notation.ParseFilter)
	switch {
	case err != nil || !f.Trace && f.Depth == nil && filter == nil:
		return nil, err
	case format.wantsJSON():
		return nil, errors.New("got --trace with --format json; --out FILE.jsonl writes a trace as JSON Lines")
	case f.Depth == nil && filter == nil:
		return new(trace.Glance()), nil
	}
	view := new(trace.View)
	if filter != nil {
		view.Filter = *filter
	}
	if f.Depth != nil {
		view.Depth = int(*f.Depth)
	}
	return view, nil
}

// wantsTrace reports whether the file is one that needs every event.
func (f outFlag) wantsTrace() bool { return strings.EqualFold(filepath.Ext(f.Out), ".jsonl") }

func writeTrace(a *app, to output.Target, o outcome) error {
	if o.run.Log.Dropped > 0 {
		a.remark(fmt.Sprintf("the trace was cut at its limit; %d more events followed", o.run.Log.Dropped))
	}
	return o.run.Log.Tree().Save(to)
}

type whyFlag struct {
	Why []string `sep:"none" placeholder:"X,Y,Z" help:"Print the history of a block, in place of the result. May be repeated."`
}

func (f whyFlag) positions() ([]geom.Pos, error) {
	positions := make([]geom.Pos, len(f.Why))
	for i, text := range f.Why {
		var err error
		if positions[i], err = notation.ParsePos(text); err != nil {
			return nil, fmt.Errorf("--why: %w", err)
		}
	}
	return positions, nil
}

func histories(ctx context.Context, w *workspace.World, positions []geom.Pos) (all trace.Histories, err error) {
	for _, p := range positions {
		h, err := w.Why(ctx, p)
		if err != nil {
			return nil, err
		}
		all = append(all, h)
	}
	return all, nil
}

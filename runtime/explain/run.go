package explain

import (
	"context"

	"hzsh/runtime/workspace"
)

// Watch prepares a run on w for Of. Watching slows a run, so Of would rather
// replay it when asked. That is not done for a run that keeps every event anyway,
// or that calls a user's functions, which would notice.
func Watch(w *workspace.World, options *workspace.RunOptions, scripted bool) {
	if options.Record == workspace.RecordEvents || options.Record == workspace.RecordWrites && scripted {
		options.Observers = append(options.Observers, NewRecorder(w))
	}
}

// Of returns where a recorded run lost its positions, and why.
func Of(ctx context.Context, run *workspace.Run) (*Funnel, error) {
	if run.Journal == nil {
		return nil, workspace.ErrUnrecorded
	}
	recorder, err := workspace.ObserverOf(ctx, run, NewRecorder)
	if err != nil {
		return nil, err
	}
	return recorder.Funnel(), nil
}

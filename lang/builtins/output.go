package builtins

import (
	"errors"
	"fmt"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/output"
	"hzsh/runtime/pack"
)

var overwriteParam = bind.Keyword("overwrite", "False", "whether to replace even a file that this run has read")

// reads notes a file that no output of the session may replace.
func (s *Session) reads(path string) { s.config.Data.Files.Reads(path) }

// NoteModules counts the scripts that were loaded so far among the run's inputs.
func (s *Session) NoteModules() { s.config.Data.Files.Reads(s.Files()...) }

// target returns where a builtin is to write.
func (s *Session) target(path string, overwrite bool) output.Target {
	s.NoteModules()
	to := s.config.Data.Files.To(path)
	to.Overwrite = overwrite
	return to
}

// offerOverwrite adds the way past a refusal, for a builtin that has the parameter.
func offerOverwrite(err error) error {
	if errors.Is(err, output.ErrInput) || errors.Is(err, pack.ErrNotOurs) {
		return fmt.Errorf("%w, or pass overwrite=True", err)
	}
	return err
}

package shell

import (
	"context"

	"hzsh/examples"
	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/learn"
	"hzsh/lang/prompt"
)

// A sitting is one pass through a lesson.
type sitting struct {
	lesson   *learn.Lesson
	session  *builtins.Session
	exercise *learn.Exercise
}

type lessonName struct {
	Lesson string `json:"lesson"`
}

// A task is what the page shows of an exercise.
type task struct {
	Prose    string   `json:"prose"`
	Hints    []string `json:"hints"`
	Solution string   `json:"solution"`
}

// sit runs the pages of a lesson in a fresh session, and hands each one's prose to say first.
func (s *Shell) sit(ctx context.Context, name string, say func(prose string)) error {
	course, err := learn.Read(examples.Files)
	if err != nil {
		return err
	}
	lesson, err := course.Find(name)
	if err != nil {
		return err
	}
	session, exercise, err := lesson.Begin(ctx, s.config())
	if err != nil {
		return err
	}
	for _, page := range lesson.Pages {
		say(page.Prose)
		for _, statement := range page.Statements {
			if err := lesson.Demonstrate(ctx, session, statement, s.out); err != nil {
				return err
			}
		}
	}
	s.sitting = &sitting{lesson, session, exercise}
	return nil
}

// sitSilently gives a lesson's variables the values that the page has shown.
func (s *Shell) sitSilently(ctx context.Context, name string) error {
	unmute := s.out.mute()
	defer unmute()
	return s.sit(ctx, name, func(string) {})
}

func (s *Shell) showLesson(ctx context.Context, name lessonName) (task, error) {
	if err := s.sit(ctx, name.Lesson, func(prose string) { s.out.send("prose", prose, nil) }); err != nil {
		return task{}, err
	}
	return task{s.sitting.lesson.Task, s.sitting.exercise.Hints, s.sitting.exercise.Solution}, nil
}

// answerFile is the name of an answer in its errors.
const answerFile = "answer.star"

// checkAnswer starts from the lesson's own variables, so that no earlier attempt can sway the verdict.
func (s *Shell) checkAnswer(ctx context.Context, answer code) (*verdict, error) {
	if err := s.sitSilently(ctx, answer.Lesson); err != nil {
		return nil, err
	}
	if err := prompt.Evaluate(ctx, s.sitting.session, interp.Script{Name: answerFile, Source: answer.Source}, s.out); err != nil {
		return nil, err
	}
	return s.sitting.judge(ctx)
}

type verdict struct {
	Right bool   `json:"right"`
	Prose string `json:"prose"` // the moral, or what is wrong
}

func (s *sitting) judge(ctx context.Context) (*verdict, error) {
	fault, err := s.exercise.Fault(ctx, s.session)
	if err != nil || fault != "" {
		return &verdict{Prose: fault}, err
	}
	return &verdict{Right: true, Prose: s.exercise.Moral}, nil
}

package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/rocheck/rocheck/internal/results"
)

// publish prints a report. In GitHub's format it also adds it to the job's summary, if there is a job.
func (s *System) publish(format results.Format, report results.Report) error {
	report.Version = Version()
	summary := s.Env.Get("GITHUB_STEP_SUMMARY")
	if err := format.Write(s.Stdout, report); err != nil || format != results.GitHub || summary == "" {
		return err
	}
	file, err := os.OpenFile(summary, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("cannot write the job's summary: %w", err)
	}
	_, err = file.WriteString(results.JobSummary(report))
	return errors.Join(err, file.Close())
}

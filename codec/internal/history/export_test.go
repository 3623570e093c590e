package history

import "github.com/showdown/showdown/engine/deal"

// WatchAudits calls visit with each deal that is audited, until stop is called.
func WatchAudits(visit func(*deal.Outcome)) (stop func()) {
	addRows := audits.addRows
	audits.addRows = func(r *Recorder) {
		visit(&r.outcome)
		addRows(r)
	}
	return func() { audits.addRows = addRows }
}

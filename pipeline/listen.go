package pipeline

import (
	"net"
	"net/http"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/hosts"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/page"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/web"
)

// GuardHosts makes a handler refuse the host names that a board which listens at
// an address would refuse, given a [Config.AllowHost].
func GuardHosts(at net.Addr, allowHost []string, handler http.Handler) (http.Handler, error) {
	allowed, err := hosts.Parse(allowHost)
	if err != nil {
		return nil, exported(fault.AsUsage(err))
	}
	return allowed.Guard(at, handler), nil
}

// listen starts the server of a live board's page.
func (f *follower) listen() error {
	o := f.options
	draft, err := o.DraftQuery()
	if err != nil {
		return err
	}
	f.viewers, err = web.Listen(web.Config{
		Address: o.Listen, AllowHost: o.AllowHost, MaxViewers: o.MaxViewers(), Metrics: f.config.Metrics,
		Healthy: func() bool { return f.kafka.Outages.Load() == 0 && !f.meter.Unreachable.Load() },
	})
	if err != nil {
		return err
	}
	o.Logger.Log().Msgf("the board is at %s", f.viewers.URL())
	if len(o.Sources) > 0 || slices.Contains(o.Inputs, location.Stdio) { // the plan waits for their first bytes
		f.show(draft.Output, live.View{Changed: true})
	}
	return nil
}

// show gives the viewers, if there are any, one state of the board.
func (f *follower) show(outputOf func(query.Findings) *query.Output, view live.View) {
	if f.viewers == nil {
		return
	}
	var board *page.Board
	if view.Changed || view.Leads != nil {
		board = page.NewBoard(page.Subject{Output: outputOf(view.Findings), Scope: page.Scope{Title: f.options.Title, Top: f.options.Top}}, view.Rows, view.Leads)
	}
	files := f.meter.Files()
	f.viewers.Show(board, view.Read, page.NewOmissions(f.meter.Rejected.Load(), files.Aside, files.Unfinished))
	if view.Last {
		f.viewers.End()
	}
}

package s3

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A Kind says what would mend an error.
type Kind int

// Only an Outage is retried.
const (
	Outage      Kind = iota + 1
	BadSettings      // wrong keys, no keys, or another fault in the variables or the profile
	Denied
	NoBucket
	NoKey
	changed  // the object is not the version that was asked for
	archived // the object must be restored before it can be read
	Refused  // for any other reason
)

// An Error is a request that failed. It wraps nothing: a connection's io.EOF or
// broken pipe must not pass for the end of an input, or for a reader that has left.
type Error struct {
	Kind   Kind
	Reason string
	code   string // This is the store's own error code.
}

func (e *Error) Error() string { return e.Reason }

// KindOf returns 0 for what is not an [*Error].
func KindOf(err error) Kind {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Kind
	}
	return 0
}

// ReadFault names the address in an error of the client, and marks the errors that no retry will mend.
func ReadFault(address string, err error) error {
	switch KindOf(err) {
	case 0:
		return err
	case BadSettings:
		return fault.Usagef("", "%s: %v", address, err)
	case Outage, Refused:
		return &fs.PathError{Op: "read", Path: address, Err: err}
	}
	return fault.Inputf(address, "%v", err)
}

func hasCode(err error, code string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.code == code
}

func outagef(format string, args ...any) error {
	return &Error{Kind: Outage, Reason: fmt.Sprintf(format, args...)}
}

var errChanged = &Error{Kind: changed, Reason: "it was replaced or deleted during the job"}

// A complaint is the body of a reply that reports an error.
type complaint struct{ Code, Message, Region string }

// readComplaint returns an empty complaint for a reply to HEAD, or for a proxy's page.
func readComplaint(body io.Reader) (c complaint) {
	_ = xml.NewDecoder(io.LimitReader(body, 64<<10)).Decode(&c)
	return c
}

// without hides the keys, which some stores quote back.
func (c complaint) without(keys aws.Credentials) complaint {
	for _, secret := range []string{keys.SessionToken, keys.SecretAccessKey, keys.AccessKeyID} {
		if secret != "" {
			c.Message = strings.ReplaceAll(c.Message, secret, "…")
		}
	}
	return c
}

func (c complaint) asError(status int) error {
	said := cmp.Or(c.Code, fmt.Sprintf("%d %s", status, http.StatusText(status)))
	if c.Message != "" {
		said += fmt.Sprintf(": %.300s", strings.Join(strings.Fields(c.Message), " "))
	}
	e := &Error{Kind: c.kind(status), code: c.Code}
	switch e.Kind {
	case Outage:
		e.Reason = said
	case BadSettings:
		e.Reason = "the store does not accept the keys (" + said + "): check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN, or AWS_PROFILE"
	case Denied:
		e.Reason = "the store denies access (" + said + ")"
	case NoBucket:
		e.Reason = "no such bucket"
	case NoKey:
		e.Reason = "no such object"
	case changed:
		return errChanged
	case archived:
		e.Reason = "it is archived: restore it first (" + said + ")"
	case Refused:
		e.Reason = "the store refuses the request (" + said + ")"
	}
	return e
}

func (c complaint) kind(status int) Kind {
	switch c.Code {
	case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "InvalidTokenId", "ExpiredToken", "TokenRefreshRequired", "InvalidSecurity":
		return BadSettings
	case "NoSuchBucket", "InvalidBucketName":
		return NoBucket
	case "InvalidObjectState":
		return archived
	case "NoSuchUpload", "RequestTimeTooSkewed":
		return Refused
	case "SlowDown", "InternalError", "RequestTimeout", "OperationAborted", "IncompleteBody", "BadDigest", "XAmzContentSHA256Mismatch":
		return Outage
	}
	switch status {
	case http.StatusUnauthorized:
		return BadSettings
	case http.StatusForbidden:
		return Denied
	case http.StatusNotFound:
		return NoKey
	case http.StatusPreconditionFailed, http.StatusRequestedRangeNotSatisfiable:
		return changed
	case http.StatusOK, http.StatusRequestTimeout, http.StatusTooManyRequests:
		return Outage
	}
	if status >= http.StatusInternalServerError && status != http.StatusNotImplemented {
		return Outage
	}
	return Refused
}

package s3

import (
	"context"
	"errors"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// currentKeys returns keys that are not about to expire. The SDK's errors are not
// passed on whole, since they may quote what a program or a service gave as keys.
func (c *Client) currentKeys(ctx context.Context) (aws.Credentials, error) {
	keys, err := c.keys.Retrieve(ctx)
	if err == nil {
		c.hadKeys.Store(true)
		return keys, nil
	}
	_, ofProcess := errors.AsType[*processcreds.ProviderError](err)
	_, unanswered := errors.AsType[*smithyhttp.RequestSendError](err)
	reply, answered := errors.AsType[*smithyhttp.ResponseError](err)
	refusal, refused := errors.AsType[smithy.APIError](err)
	busy := answered && (reply.HTTPStatusCode() >= http.StatusInternalServerError || reply.HTTPStatusCode() == http.StatusTooManyRequests) ||
		refused && (refusal.ErrorCode() == "Throttling" || refusal.ErrorFault() == smithy.FaultServer)
	// The instance's role is the last place in which the SDK looks.
	lastResort := aws.IsCredentialsProvider(c.keys, (*ec2rolecreds.Provider)(nil))

	reason := ""
	switch {
	case busy || unanswered && !lastResort || lastResort && c.hadKeys.Load():
		return keys, outagef("the service that gives out the keys does not answer")
	case lastResort:
		reason = "no AWS keys were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
	case ofProcess:
		reason = "the profile's credential_process failed, or printed no valid keys"
	case refused:
		reason = "the service that gives out the keys refuses (" + refusal.ErrorCode() + "): check the role and its token, or log in again"
	default:
		reason = "the AWS keys cannot be fetched: check the profile and any token file, or log in again"
	}
	return keys, &Error{Kind: BadSettings, Reason: reason}
}

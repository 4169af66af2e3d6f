"""The training that the site's worker does out of sight."""

import json

from playground.data.toys import TOYS
from playground.hosts.site.warm_up import warm_up


def test_every_built_in_dataset_is_trained_and_each_step_answers_one_request():
    replies = []
    trained = []
    for _ in warm_up(replies.append):
        messages = [json.loads(text) for text in replies]
        replies.clear()
        [answer] = [each for each in messages if each["type"] in ("scene", "frames", "bad-link")]
        if answer["type"] == "frames":
            trained.append(answer["epochs"][0])
    assert trained == [1] * len(TOYS)

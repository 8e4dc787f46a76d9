// What has gone wrong for new users. check.sh runs these again, over TLS and in a hidden tab.

import "./faults/connection";
import "./faults/games";
import "./faults/review";
import "./faults/knockout";
import "./faults/phone";

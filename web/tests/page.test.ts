// The page's tests run in one process, so that they share one server and one browser.

import "./page/lobby";
import "./page/table";
import "./page/club";
import "./page/connection";
import "./page/battleship";
import "./page/blue-lagoon";
import "./page/custom";
import "./page/review";
import "./page/tournament";
import "./faults.test";

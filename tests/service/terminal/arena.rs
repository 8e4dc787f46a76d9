//! `tidelog arena`.

use super::Desk;

#[tokio::test]
async fn a_trial_gives_the_same_figure_and_interval_for_the_same_seed() {
    let desk = Desk::new();
    let trial = async |seed| {
        let found =
            desk.json(&format!("arena battleship/random --games 50 --json --seed {seed}")).await;
        let [low, high] = [0, 1].map(|end| found[0]["interval_95"][end].as_f64().unwrap());
        (low, found[0]["result"].as_f64().unwrap(), high)
    };
    let (low, shots, high) = trial(1).await;
    assert!(90.0 < low && low < shots && shots < high && high < 100.0, "{low} {shots} {high}");
    assert_eq!(trial(1).await, (low, shots, high));
    assert_ne!(trial(2).await, (low, shots, high));
}

#[tokio::test]
async fn trials_are_listed_and_a_typo_is_refused() {
    let desk = Desk::new();
    assert!(desk.output("arena --list", "").await.contains("salvo/strong-vs-casual"));
    let timed = desk.output("arena blue-lagoon/speed --games 2", "").await;
    assert!(timed.contains(" µs"), "{timed}");
    assert!(desk.complaint("arena chess", "").await.contains("no trial \"chess\""));
}

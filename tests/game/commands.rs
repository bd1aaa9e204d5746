use std::fs;

use serde_json::json as value;

use crate::scene::*;

#[test]
fn a_match_prints_the_fields_that_scripts_rely_on() {
    let folder = tempfile::tempdir().unwrap();
    let result =
        json(folder.path(), "match --map Skirmish --players STRATEGIST,rusher:Numb --seed 3 --ticks 500 --json");
    assert_eq!([&result["map"], &result["seed"], &result["ticks"]], [&value!("Skirmish"), &value!(3), &value!(500)]);
    assert_eq!([&result["end"], &result["winner"]], [&value!("tick_limit"), &value!(null)]);
    assert!(result["unit_ticks"].as_u64().unwrap() > 5000 && result["hash"].is_string());
    assert_eq!(
        [0, 1].map(|team| result["teams"][team]["player"].clone()),
        [value!("strategist:steady"), value!("rusher:numb")]
    );
    let team = &result["teams"][0];
    assert!(
        ["units", "peak_units", "buildings", "score", "hp_per_agent"]
            .iter()
            .all(|&key| team[key].as_f64().unwrap() > 0.0)
    );
    assert!(["flee", "charge", "retreat", "give_up", "freeze"].iter().all(|&key| team["reactions"][key].is_u64()));
}

#[test]
fn a_wrong_call_exits_with_2_and_a_bad_file_with_1() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("match --map skirmish", 2, "--players"),
        ("match --map skirmish --players rusher,rusher,rusher", 2, "2 starts"),
        ("match --map skirmish --players rusher,rusher --allies 0+5", 2, "team 5"),
        (&format!("match --map dozen --players {}", ["rusher"; 13].join(",")), 2, "12 teams"),
        ("map generate --size 3000x64 --out big.ron", 2, "2048"),
        ("match --map skirmish --players rushr,rusher", 1, "did you mean `rusher`?"),
        ("match --map ./nowhere.ron --players rusher,rusher", 1, "cannot be read"),
        ("--data nowhere list", 1, "not a folder"),
    ];
    for (line, expected, message) in cases {
        let (code, out, errors) = call(folder.path(), line);
        assert!(code == expected && out.is_empty() && errors.contains(message), "{line}: {code} {errors}");
    }
}

#[test]
fn init_writes_valid_files_that_override_the_built_in_ones_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let line = "match --map skirmish --players rusher,rusher --ticks 1 --json";
    let built_in = json(folder, line);
    assert_eq!(call(folder, "init").0, 0);
    let (code, out, errors) = call(folder, "check .");
    assert!(
        code == 0 && out.contains("timid.ron: a valid personality") && out.contains("dozen.ron: a valid map"),
        "{errors}"
    );
    assert_eq!(json(folder, line), built_in);

    let rules = folder.join("ron_configs/rules.ron");
    fs::write(&rules, fs::read_to_string(&rules).unwrap().replace("workers: 4", "workers: 9")).unwrap();
    assert!(call(folder, "init").1.contains("kept"));
    assert_eq!(json(folder, line)["teams"][0]["units"], 10);
    fs::write(folder.join("ron_configs/personalities/Mine.ron"), "(about: \"My own.\")").unwrap();
    assert!(call(folder, "list").1.contains("My own."));
}

#[test]
fn check_tells_files_apart_wherever_they_lie_and_reports_every_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.ron", "()"),
        ("b.ron", "(priorities: {Attack: 5})"),
        ("c.ron", "(size: (16, 16), ticks: 5, units: [])"),
        ("d.ron", "(priorities: {Attack: 500})"),
        ("e.map", "not a map"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let (code, out, errors) = call(folder.path(), "check .");
    assert!(
        ["valid personality", "valid commander", "valid probe script"].iter().all(|kind| out.contains(kind)),
        "{out}"
    );
    assert!(code == 1 && errors.contains("d.ron:1:23: priorities.Attack") && errors.contains("e.map"), "{errors}");
}

#[test]
fn check_takes_the_windows_settings_in_a_data_folder_for_what_they_are() {
    let folder = folder_with(&[("settings.ron", "(scale: 1.5)"), ("wrong/settings.ron", "(scale: 9)")]);
    assert_eq!(call(folder.path(), "check settings.ron").0, 0);
    if cfg!(feature = "gui") {
        says(folder.path(), "check wrong", 1, "scale: 9 is out of range");
    }
}

#[test]
fn check_reports_a_start_that_cannot_be_reached() {
    let mut map = moodswarm::map::load(&moodswarm::files::Library::BUILT_IN, "meadows").unwrap().map;
    let (torus, swarm) = (map.torus(), moodswarm::base::Rect::new(map.starts[1], 4));
    plant(&mut map, moodswarm::map::Resource::Stone, torus.ring(swarm, 14));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sealed.ron"), map.to_ron()).unwrap();
    let (code, _, errors) = call(folder.path(), "check sealed.ron");
    assert!(code == 1 && errors.contains("reach"), "{errors}");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("huge.ron")).unwrap().set_len(17 << 20).unwrap();
    assert!(call(folder.path(), "check huge.ron").2.contains("16 MiB"));
}

#[test]
fn every_shell_gets_completions_for_the_commands_and_their_options() {
    let folder = tempfile::tempdir().unwrap();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (code, script, _) = call(folder.path(), &format!("completions {shell}"));
        assert!(code == 0 && script.contains("experiment") && script.contains("no-champions"), "{shell}");
    }
}

#[test]
fn a_large_match_has_one_hash_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let hash = |threads| {
        json(folder.path(), &format!("bench --units 4500 --ticks 250 --threads {threads} --json"))["hash"].clone()
    };
    assert_eq!(hash(1), hash(3));
}

#[test]
fn bench_runs_colonies_that_work_eat_and_fight_and_repeats_its_hash() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| json(folder.path(), "bench --units 300 --ticks 1000 --json"));
    for key in ["units", "ticks_per_second", "p99_tick_ms", "deliveries", "meals", "deaths"] {
        assert!(first[key].as_f64().unwrap() > 0.0, "{key} in {first}");
    }
    assert_eq!(first["hash"], second["hash"]);
}

#[test]
fn a_trace_follows_a_match_without_changing_it() {
    let folder = tempfile::tempdir().unwrap();
    let line = "match --map skirmish --players rusher:timid,rusher:numb --ticks 9000 --json";
    let result = json(folder.path(), &format!("{line} --trace trace.csv"));
    assert_eq!(result, json(folder.path(), line));
    let rows = table(&folder.path().join("trace.csv"));
    assert_eq!(rows.len() as u64, 2 * result["ticks"].as_u64().unwrap().div_ceil(25));
    let is_afraid = |team| rows.iter().any(|row| row["team"] == team && row["fear"].parse::<f64>().unwrap() > 0.0);
    assert_eq!(["0", "1"].map(is_afraid), [true, false]);
}

#[test]
fn a_name_in_a_trace_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"(size: (16, 16), ticks: 1, units: [(name: "=1+1, \"x\"", kind: Worker, at: (1, 1))])"#;
    fs::write(folder.path().join("script.ron"), script).unwrap();
    assert!(call(folder.path(), "probe script.ron").1.contains(r#"1,"'=1+1, ""x""",0.000"#));
}

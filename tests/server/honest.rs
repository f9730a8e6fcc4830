//! Clients that mean no harm, however they look.

use russh::keys::ssh_key::certificate::Builder;
use russh::keys::{Algorithm, EcdsaCurve, PrivateKeyWithHashAlg};
use russh::{Preferred, kex};

use super::*;
use crate::host::{key_of, prove};

#[tokio::test]
async fn a_mouse_a_paste_and_a_window_being_dragged_are_not_keys() {
    let (_home, host) = hosting("--input-rate 64");
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.expect("0:00.0").await;
    for step in 0..2000 {
        ada.send(&format!("\x1b[<35;{};10M", 1 + step % 80).repeat(10)).await;
        ada.channel.window_change(80 + step % 20, 24, 0, 0).await.unwrap();
        ada.read_for(Duration::ZERO).await;
    }
    ada.send(&format!("\x1b[200~{}\x1b[201~d", "a".repeat(2 << 20))).await;
    ada.expect("0:00.2").await;
}

#[tokio::test]
async fn a_side_of_zero_leaves_that_side_of_the_window_as_it_was() {
    let (_home, host) = hosting("");
    let mut ada = Client::start(log_in(host.port, "ada").await, Some(("xterm", 120, 40)), "play --seed 1").await;
    ada.expect("0:00.0").await;
    for (columns, rows, key, time) in [(0, 0, "d", "0:00.2"), (100, 0, "a", "0:00.4")] {
        ada.channel.window_change(columns, rows, 0, 0).await.unwrap();
        ada.send(key).await;
        ada.expect(time).await;
        ada.expect("? help").await;
        assert_eq!(ada.text().lines().count(), 40);
    }
}

#[tokio::test]
async fn a_class_behind_one_address_all_get_in() {
    let (_home, host) = hosting("");
    let mut class = Vec::new();
    for number in 0..40 {
        class.push(Client::play(host.port, &format!("p{number}"), "").await);
    }
    for (number, pupil) in class.iter_mut().enumerate() {
        pupil.expect(&format!("You are p{number}")).await;
    }
}

#[tokio::test]
async fn a_key_gets_in_with_a_certificate_or_after_many_others_and_is_the_same_player() {
    let mut builder = Builder::new([0; 16], key_of("ada").public_key().clone(), 0, u32::MAX.into()).unwrap();
    builder.valid_principal("someone else").unwrap();
    let certificate = builder.sign(&key_of("any authority")).unwrap();
    let signer = |name| PrivateKeyWithHashAlg::new(key_of(name).into(), None);
    let home = TempDir::new().unwrap();
    let list = home.path().join("allowed");
    std::fs::write(&list, certificate.to_openssh().unwrap()).unwrap();
    let host = Host::start(home.path(), &format!("--allow {}", list.display()));

    let mut connection = connect(host.port, Config::default()).await.unwrap();
    for number in 0..20 {
        assert!(!prove(&mut connection, "ada", key_of(&number.to_string())).await);
    }
    let stolen = connection.authenticate_openssh_cert("ada", signer("eve"), certificate.clone()).await;
    assert!(!stolen.unwrap().success());
    assert!(prove(&mut connection, "ada", key_of("ada")).await);
    Client::start(connection, Some(("xterm", 80, 24)), "").await.expect("You are ada").await;

    let mut connection = connect(host.port, Config::default()).await.unwrap();
    assert!(connection.authenticate_openssh_cert("other", signer("ada"), certificate).await.unwrap().success());
    Client::start(connection, Some(("xterm", 80, 24)), "").await.expect("You are ada").await;
}

#[tokio::test]
async fn a_client_with_only_nist_curves_gets_in() {
    let (_home, host) = hosting("");
    for exchange in [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521] {
        let key = vec![Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 }].into();
        let preferred = Preferred { kex: vec![exchange].into(), key, ..Preferred::default() };
        let mut connection = connect(host.port, Config { preferred, ..Config::default() }).await.unwrap();
        assert!(prove(&mut connection, "ada", key_of("ada")).await);
    }
}

package distinctly.input.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The default layouts of servers whose lines are no relatives of the combined format. */
final class KnownLayouts {
  private static final String BALANCER =
      "$time $elb $remote_addr:$remote_port $target_address $request_processing_time"
          + " $target_processing_time $response_processing_time $status $target_status"
          + " $received_bytes $bytes \"$request\" \"$agent\"";
  private static final String HAPROXY =
      "$remote_addr:$remote_port [$time] $frontend $backend/$server $timers $status $bytes"
          + " $request_cookie $response_cookie $termination_state $connections $queues ";
  private static final String ENVOY_START = "[$time] \"$request\" $status $response_flags ";
  private static final String ENVOY_END =
      "$received_bytes $bytes $duration $upstream_service_time \"$forwarded\" \"$agent\""
          + " \"$request_id\" \"$host\" \"$upstream_host\"";
  private static final String ISTIO_END =
      ENVOY_END + " $upstream_cluster $upstream_local_address $downstream_local_address $peer";
  private static final String HEROKU =
      " method=$method path=\"$target\" host=$host request_id=$request_id fwd=\"$forwarded\""
          + " dyno=$dyno connect=$connect service=$service status=$status"
          + " bytes=$bytes";
  private static final String PROXY_MANAGER =
      "$status - $method $scheme $host \"$target\" [Client $peer] [Length $bytes]"
          + " [Gzip $gzip_ratio] ";

  /**
   * A server and its layouts. Of two that a line fits, the first is meant.
   *
   * @param sign text that its records have once every digit is 0, which saves trying the layouts
   * @param mark text that only its records have, if its log also has other programs' requests
   * @param later the fields that some versions add to each layout
   */
  private record Server(String name, String sign, String mark, String later, List<String> layouts) {
    Server(String name, String sign, String later, String... layouts) {
      this(name, sign, "", later, List.of(layouts));
    }
  }

  private static final List<Server> SERVERS =
      List.of(
          new Server(
              "an AWS Application Load Balancer",
              "0Z ",
              " $ssl_cipher $ssl_protocol $target_group_arn $trace_id $domain_name $chosen_cert_arn"
                  + " $matched_rule_priority $request_creation_time $actions_executed $redirect_url"
                  + " $error_reason $target_list $target_status_list $classification"
                  + " $classification_reason $conn_trace_id",
              "$type " + BALANCER),
          new Server("an AWS Classic Load Balancer", "0Z ", " $ssl_cipher $ssl_protocol", BALANCER),
          new Server(
              "Amazon S3",
              "T.",
              " $version_id $host_id $signature_version $cipher_suite $authentication_type $host"
                  + " $tls_version $access_point_arn $acl_required",
              "$bucket_owner $bucket [$time] $peer $user $request_id $operation $key $request"
                  + " $status $error_code $bytes $object_size $total_time $turn_around_time"
                  + " $referrer $agent"),
          new Server(
              "HAProxy",
              "0/0 ",
              "",
              HAPROXY + "{$captured} {$captured_response} \"$request\"",
              HAPROXY + "{$captured} \"$request\"",
              HAPROXY + "\"$request\""),
          new Server(
              "Istio",
              "0Z] \"",
              " $requested_server_name $route_name",
              ENVOY_START + "$response_details $termination \"$failure_reason\" " + ISTIO_END,
              ENVOY_START + "\"$mixer_status\" \"$failure_reason\" " + ISTIO_END,
              ENVOY_START + "\"$failure_reason\" " + ISTIO_END),
          new Server("Envoy", "0Z] \"", "", ENVOY_START + ENVOY_END),
          new Server(
              "Squid",
              "0000000000.000 ",
              "",
              "$time $elapsed $peer $result/$status $bytes $method $target $user"
                  + " $hierarchy/$upstream $content_type"),
          new Server(
              "Heroku's router",
              " dyno=",
              " fwd=",
              " protocol=$protocol",
              List.of(
                  "$time ${_...} at=$at" + HEROKU,
                  "$time ${_...} at=$at code=$code desc=\"$desc\"" + HEROKU)),
          new Server(
              "Heroku's router, behind a time without a year",
              " dyno=",
              " fwd=",
              " protocol=$protocol",
              List.of(
                  "${_...} at=$at" + HEROKU, "${_...} at=$at code=$code desc=\"$desc\"" + HEROKU)),
          new Server(
              "Nginx Proxy Manager",
              " [Client ",
              "",
              "[$time] $upstream_cache_status $upstream_status "
                  + PROXY_MANAGER
                  + "[Sent-to $upstream] \"$agent\" \"$referrer\"",
              "[$time] " + PROXY_MANAGER + "\"$agent\" \"$referrer\""));

  private KnownLayouts() {}

  /** Returns the layouts of the server that wrote most of some requests, or null. */
  static @Nullable LogLayouts of(List<String> requests) {
    // Most servers look at the same lines, whose form is then made only once.
    List<String> formed = List.of();
    String form = "";
    for (Server server : SERVERS) {
      List<String> lines = new ArrayList<>();
      for (int i = 0; i < requests.size() && lines.size() < LogLayouts.TRIED_LINES; i++) {
        if (requests.get(i).contains(server.mark)) {
          lines.add(requests.get(i));
        }
      }
      if (!lines.isEmpty() && !lines.equals(formed)) {
        formed = lines;
        form = Sample.form(String.join("\n", lines));
      }
      if (lines.isEmpty() || !form.contains(server.sign)) {
        continue;
      }
      List<LineLayout> layouts = new ArrayList<>();
      int[] fitting = new int[LogLayouts.PREFIX_WORDS + 1];
      for (String always : server.layouts) {
        layouts.add(FormatString.known(always, server.later));
        new LayoutTrial(layouts.get(layouts.size() - 1), true).count(lines, fitting);
      }
      for (int words = 0; words < fitting.length; words++) {
        if (2 * fitting[words] >= lines.size()) {
          return layoutsOf(server, layouts, words, requests);
        }
      }
    }
    return null;
  }

  private static LogLayouts layoutsOf(
      Server server, List<LineLayout> layouts, int prefixWords, List<String> lines) {
    List<LineLayout> found = new ArrayList<>();
    boolean captures = false;
    boolean sure = true;
    for (LineLayout layout : layouts) {
      LineLayout behind = layout.behind(prefixWords);
      if (layout.names().contains("captured")) {
        found.addAll(CapturedHeaders.named(behind, lines));
        captures = true;
        sure = found.isEmpty();
      } else {
        found.add(behind);
      }
    }
    return new LogLayouts("the log of " + server.name, found, server.mark, captures, sure, null);
  }
}
